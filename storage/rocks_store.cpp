#include "storage/rocks_store.h"

#include "storage/net_effect.h"
#include "storage/rocks_tuning.h"
#include "storage/scrubber.h"

namespace odeon::storage {
namespace {

void check(const rocksdb::Status& status) {
  if (status.IsCorruption()) throw Corruption{status.ToString()};
  if (!status.ok()) throw Error{status.ToString()};
}

struct Database {
  Database(const std::filesystem::path& path, const RocksOptions& options) {
    create_directories(path);  // Or RocksDB logs an error before it does the same.
    rocksdb::DB* opened = nullptr;
    check(rocksdb::DB::Open(database_options(options), path, column_families(options), &families,
                            &opened));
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
      : database_{path, options},
        scrubber_{*database_.db, database_.families, options.scrub_period} {}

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
  Scrubber scrubber_;
};

}  // namespace

std::unique_ptr<Store> open_rocks_store(const std::filesystem::path& path,
                                        const RocksOptions& options) {
  return std::make_unique<RocksStore>(path, options);
}

}  // namespace odeon::storage
