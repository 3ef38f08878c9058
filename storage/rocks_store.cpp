#include "storage/rocks_store.h"

#include <rocksdb/cache.h>
#include <rocksdb/compaction_filter.h>
#include <rocksdb/db.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/table.h>
#include <rocksdb/utilities/table_properties_collectors.h>

#include <array>
#include <vector>

#include "config/log.h"
#include "storage/net_effect.h"

namespace odeon::storage {
namespace {

// A restart replays the write-ahead log, so these bound the time that it takes.
constexpr size_t kMemtableBytes = 32 * kMiB;
constexpr size_t kWalBytes = 128 * kMiB;
// The descriptors that tables may hold. Clients get most of the rest.
constexpr int kOpenTables = 512;
// Every table is rewritten this often, so that what is deleted or expired leaves the disk.
constexpr std::chrono::seconds kRewritePeriod = std::chrono::days{7};

void check(const rocksdb::Status& status) {
  if (status.IsCorruption()) throw Corruption{status.ToString()};
  if (!status.ok()) throw Error{status.ToString()};
}

class DropExpired : public rocksdb::CompactionFilter {
 public:
  const char* Name() const override { return "odeon.DropExpired"; }

  bool Filter(int /*level*/, const rocksdb::Slice& key, const rocksdb::Slice& value,
              std::string* /*new_value*/, bool* /*changed*/) const override {
    if (space_of(key.ToStringView()) != Space::kExpiring) return false;
    const auto expiry = from_millis(static_cast<int64_t>(read_number(value.ToStringView())));
    return expiry < time_now();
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
  // A new entity or a new retry key is a read that finds nothing.
  options.memtable_whole_key_filtering = true;
  options.memtable_prefix_bloom_size_ratio = 0.02;
  // Outboxes and timers leave runs of deleted keys, which scans would have to step over.
  options.table_properties_collector_factories.push_back(
      rocksdb::NewCompactOnDeletionCollectorFactory(/*sliding_window_size=*/32768,
                                                    /*deletion_trigger=*/16384));
  return options;
}

// The shards' state lives long and the logs do not, so each has a column family of its own.
struct Database {
  Database(const std::filesystem::path& path, const RocksOptions& options) {
    create_directories(path);  // Or RocksDB logs an error before it does the same.
    const auto cache = rocksdb::NewLRUCache(options.cache_bytes);
    const std::vector<rocksdb::ColumnFamilyDescriptor> descriptors{
        {rocksdb::kDefaultColumnFamilyName, state_options(cache)},
        {"replica", family_options(cache, /*filtered=*/false)}};
    rocksdb::DB* opened = nullptr;
    check(rocksdb::DB::Open(database_options(options), path, descriptors, &families, &opened));
    db.reset(opened);
  }

  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  ~Database() {
    for (auto* family : families) db->DestroyColumnFamilyHandle(family).PermitUncheckedError();
  }

  rocksdb::ColumnFamilyHandle* family_of(std::string_view key) const {
    return families[is_shard_state(key) ? 0 : 1];
  }

  std::optional<std::string> get(const rocksdb::Snapshot* at, std::string_view key) const {
    rocksdb::ReadOptions options;
    options.snapshot = at;
    std::string value;
    const rocksdb::Status status = db->Get(options, family_of(key), key, &value);
    if (status.IsNotFound()) return std::nullopt;
    check(status);
    return value;
  }

  void scan(const rocksdb::Snapshot* at, const Range& range, Order order,
            const Visitor& visit) const {
    if (range.begin >= range.end) return;
    const rocksdb::Slice begin{range.begin};
    const rocksdb::Slice end{range.end};
    rocksdb::ReadOptions options;
    options.snapshot = at;
    options.iterate_lower_bound = &begin;
    options.iterate_upper_bound = &end;
    const std::unique_ptr<rocksdb::Iterator> cursor{
        db->NewIterator(options, family_of(range.begin))};
    const bool ascending = order == Order::kAscending;
    ascending ? cursor->SeekToFirst() : cursor->SeekToLast();
    while (cursor->Valid() && visit(cursor->key().ToStringView(), cursor->value().ToStringView())) {
      ascending ? cursor->Next() : cursor->Prev();
    }
    check(cursor->status());
  }

  std::unique_ptr<rocksdb::DB> db;
  std::vector<rocksdb::ColumnFamilyHandle*> families;
};

class RocksSnapshot : public Reader {
 public:
  explicit RocksSnapshot(const Database& database)
      : database_{database}, at_{database.db->GetSnapshot()} {}
  RocksSnapshot(const RocksSnapshot&) = delete;
  RocksSnapshot& operator=(const RocksSnapshot&) = delete;
  ~RocksSnapshot() override { database_.db->ReleaseSnapshot(at_); }

  std::optional<std::string> get(std::string_view key) const override {
    return database_.get(at_, key);
  }

  void scan(const Range& range, Order order, const Visitor& visit) const override {
    database_.scan(at_, range, order, visit);
  }

 private:
  const Database& database_;
  const rocksdb::Snapshot* at_;
};

class RocksStore : public Store {
 public:
  RocksStore(const std::filesystem::path& path, const RocksOptions& options)
      : database_{path, options} {}

  std::optional<std::string> get(std::string_view key) const override {
    return database_.get(nullptr, key);
  }

  void scan(const Range& range, Order order, const Visitor& visit) const override {
    database_.scan(nullptr, range, order, visit);
  }

  void write(std::span<const Writes> group) override {
    size_t bytes = 0;
    for (const Writes& writes : group) bytes += writes.size();
    rocksdb::WriteBatch batch{bytes + bytes / 8};
    for (const Write& write : net_effect(group)) check(add(batch, write));
    rocksdb::WriteOptions options;
    options.sync = true;
    check(database_.db->Write(options, &batch));
  }

  std::shared_ptr<const Reader> snapshot() const override {
    return std::make_shared<RocksSnapshot>(database_);
  }

 private:
  rocksdb::Status add(rocksdb::WriteBatch& batch, const Write& write) const {
    auto* family = database_.family_of(write.key);
    if (write.operation == Write::Operation::kPut) return batch.Put(family, write.key, write.value);
    if (write.operation == Write::Operation::kErase) return batch.Delete(family, write.key);
    return batch.DeleteRange(family, write.key, write.value);
  }

  Database database_;
};

}  // namespace

std::unique_ptr<Store> open_rocks_store(const std::filesystem::path& path,
                                        const RocksOptions& options) {
  return std::make_unique<RocksStore>(path, options);
}

}  // namespace odeon::storage
