// Rewrites the whole database now and then, on a thread of its own, so that what has been deleted
// leaves the disk. On a quiet node RocksDB would keep it for ever, in its log or its blob files.
#pragma once

#include <rocksdb/db.h>

#include <filesystem>
#include <thread>

#include "config/units.h"

namespace odeon::storage {

class Scrubber {
 public:
  Scrubber(rocksdb::DB& db, std::vector<rocksdb::ColumnFamilyHandle*> families, Duration period);

 private:
  void scrub_if_due(const std::stop_token& stop);
  bool has_room() const;

  rocksdb::DB& db_;
  std::vector<rocksdb::ColumnFamilyHandle*> families_;
  Duration period_;
  std::filesystem::path stamp_;  // An empty file, as old as the last scrub.
  std::jthread thread_;
};

}  // namespace odeon::storage
