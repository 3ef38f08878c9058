# RocksDB is linked statically. It reads a thread-local in each comparison of keys, and in a shared
# library that takes a fifth of its time.
odeon_part(storage USES config PRIVATE RocksDB::rocksdb lib::isal lib::xxhash)

# See fast_crc.cpp.
set(crc _ZN7rocksdb6crc32c6ExtendEjPKcm)
target_link_options(odeon_storage INTERFACE LINKER:--wrap=${crc},--undefined=__wrap_${crc})
