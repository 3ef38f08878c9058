// How RocksDB is set up. Only the store includes this.
#pragma once

#include <rocksdb/db.h>

#include "storage/rocks_store.h"

namespace odeon::storage {

rocksdb::DBOptions database_options(const RocksOptions& ours);
// The shards' state lives long and the logs do not, so each has a column family, in that order.
std::vector<rocksdb::ColumnFamilyDescriptor> column_families(const RocksOptions& ours);

}  // namespace odeon::storage
