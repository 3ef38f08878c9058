odeon_tests(live LIBRARIES RocksDB::rocksdb)
