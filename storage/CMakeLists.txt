odeon_part(storage USES config PUBLIC Threads::Threads PRIVATE RocksDB::rocksdb-shared lib::xxhash)
