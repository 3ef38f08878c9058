#include "storage/rocks_tuning.h"

#include <rocksdb/cache.h>
#include <rocksdb/compaction_filter.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/table.h>

#include <array>

#include "config/log.h"
#include "storage/memtable.h"

namespace odeon::storage {
namespace {

// A restart replays the write-ahead log, so these bound the time that it takes.
constexpr size_t kMemtableBytes = 32 * kMiB;
constexpr size_t kWalBytes = 128 * kMiB;
// The descriptors that tables may hold. Clients get most of the rest.
constexpr int kOpenTables = 512;
// From this size a value is kept apart from its key, so that compactions need not carry it along.
constexpr size_t kMinBlobBytes = 512;
// The share of those values, the oldest, that a compaction does rewrite, to free the space of
// others.
constexpr double kOldBlobShare = 0.125;
// A table that the Scrubber has not rewritten for this long is rewritten by itself.
constexpr std::chrono::seconds kRewritePeriod = std::chrono::days{7};

class DropExpired : public rocksdb::CompactionFilter {
 public:
  const char* Name() const override { return "odeon.DropExpired"; }

  bool Filter(int /*level*/, const rocksdb::Slice& key, const rocksdb::Slice& value,
              std::string* /*new_value*/, bool* /*changed*/) const override {
    if (space_of(key.ToStringView()) != Space::kExpiring) return false;
    const auto expiry = from_millis(static_cast<int64_t>(read_number(value.ToStringView())));
    return expiry < time_now();
  }

  // Without this, every value would be read to be filtered.
  Decision FilterBlobByKey(int /*level*/, const rocksdb::Slice& key, std::string* /*new_value*/,
                           std::string* /*skip_until*/) const override {
    return space_of(key.ToStringView()) == Space::kExpiring ? Decision::kUndetermined
                                                            : Decision::kKeep;
  }
};

// RocksDB's own log is a file beside the data, and it aborts if that cannot be written twice.
class ForwardingLogger : public rocksdb::Logger {
 public:
  ForwardingLogger() : Logger{rocksdb::ERROR_LEVEL} {}

  void LogHeader(const char* /*format*/, va_list /*arguments*/) override {}

  using Logger::Logv;
  void Logv(const char* format, va_list arguments) override {
    std::array<char, 512> line{};
    std::vsnprintf(line.data(), line.size(), format, arguments);
    log::error("RocksDB: {}", line.data());
  }
};

// After a failed write, what the disk holds is known only by opening it again.
class NoRecovery : public rocksdb::EventListener {
 public:
  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason /*reason*/, rocksdb::Status /*error*/,
                            bool* recovers) override {
    *recovers = false;
  }
};

rocksdb::ColumnFamilyOptions family_options(const std::shared_ptr<rocksdb::Cache>& cache,
                                            bool filtered) {
  rocksdb::BlockBasedTableOptions table;
  table.block_cache = cache;
  table.cache_index_and_filter_blocks = true;
  table.pin_l0_filter_and_index_blocks_in_cache = true;
  table.checksum = rocksdb::kXXH3;
  if (filtered) table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));

  rocksdb::ColumnFamilyOptions options;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  options.memtable_factory = make_memtable_factory();
  options.write_buffer_size = kMemtableBytes;
  options.max_write_buffer_number = 4;
  options.level_compaction_dynamic_level_bytes = true;
  options.compression = rocksdb::kLZ4Compression;
  options.periodic_compaction_seconds = kRewritePeriod.count();
  return options;
}

rocksdb::ColumnFamilyOptions state_options(const std::shared_ptr<rocksdb::Cache>& cache) {
  static const DropExpired kDropExpired;
  auto options = family_options(cache, /*filtered=*/true);
  options.compaction_filter = &kDropExpired;
  // A flush of large values leaves a small table, and four of those are not worth a compaction.
  options.level0_file_num_compaction_trigger = 8;
  options.enable_blob_files = true;
  options.min_blob_size = kMinBlobBytes;
  options.enable_blob_garbage_collection = true;
  options.blob_garbage_collection_age_cutoff = kOldBlobShare;
  // Nothing here compacts for the sake of deleted keys. Outboxes leave so many that each flush
  // would rewrite the whole database.
  return options;
}

}  // namespace

rocksdb::DBOptions database_options(const RocksOptions& ours) {
  rocksdb::DBOptions options;
  if (ours.env != nullptr) options.env = ours.env;
  options.create_if_missing = true;
  options.create_missing_column_families = true;
  // The default mode stops silently at the first damaged record, wherever it is.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  options.max_total_wal_size = kWalBytes;
  options.max_open_files = kOpenTables;
  options.allow_concurrent_memtable_write = false;
  options.bytes_per_sync = kMiB;
  options.info_log = std::make_shared<ForwardingLogger>();
  options.listeners.push_back(std::make_shared<NoRecovery>());
  options.stats_dump_period_sec = 0;
  return options;
}

std::vector<rocksdb::ColumnFamilyDescriptor> column_families(const RocksOptions& ours) {
  const auto cache = rocksdb::NewLRUCache(ours.cache_bytes);
  return {{rocksdb::kDefaultColumnFamilyName, state_options(cache)},
          {"replica", family_options(cache, /*filtered=*/false)}};
}

}  // namespace odeon::storage
