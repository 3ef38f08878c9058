// jemalloc's settings, which MALLOC_CONF overrides. Entities, memtables and caches are read all
// over memory, and with small pages a tenth of a busy node's time goes to finding them.
extern "C" {
const char* malloc_conf = "thp:always,metadata_thp:auto";
}
