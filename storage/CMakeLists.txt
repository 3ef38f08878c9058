# RocksDB is linked statically. It reads a thread-local in each comparison of keys, and in a shared
# library that takes a fifth of its time.
odeon_part(storage USES config PUBLIC Threads::Threads PRIVATE RocksDB::rocksdb lib::xxhash)
