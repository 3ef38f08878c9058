#pragma once

#include <filesystem>
#include <memory>

#include "config/units.h"
#include "storage/store.h"

namespace rocksdb {
class Env;
}

namespace odeon::storage {

struct RocksOptions {
  size_t cache_bytes = 256 * kMiB;
  Duration scrub_period = std::chrono::days{6};  // How long deleted data may stay on the disk.
  rocksdb::Env* env = nullptr;  // For tests that fail writes or drop unsynced data.
};

// Opens or creates a RocksDB. Throws Corruption for any damage but a torn last write, which was
// never acknowledged, and Error for all else.
std::unique_ptr<Store> open_rocks_store(const std::filesystem::path& path,
                                        const RocksOptions& options = {});

}  // namespace odeon::storage
