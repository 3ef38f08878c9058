// A memtable for RocksDB that stands on a MemtableIndex. RocksDB's own is a skip list, whose
// inserts would take over a fifth of a busy node's time.
//
// It is for the bytewise order, one writer at a time, and no merge operator.
#pragma once

#include <rocksdb/memtablerep.h>

#include <memory>

namespace odeon::storage {

std::shared_ptr<rocksdb::MemTableRepFactory> make_memtable_factory();

}  // namespace odeon::storage
