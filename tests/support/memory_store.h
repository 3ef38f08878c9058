#pragma once

#include <map>

#include "storage/store.h"

namespace odeon::test {

// A Store for one thread, with no disk. It is also the model that RocksDB is checked against.
class MemoryStore : public storage::Store {
 public:
  using Map = std::map<std::string, std::string, std::less<>>;

  std::optional<std::string> get(std::string_view key) const override;
  void scan(const storage::Range& range, storage::Order order,
            const storage::Visitor& visit) const override;
  void write(std::span<const storage::Writes> group) override;
  std::shared_ptr<const storage::Reader> snapshot() const override;

  const Map& all() const { return *map_; }
  // The keys of one space, over all shards.
  size_t count(storage::Space space) const;

 private:
  std::shared_ptr<Map> map_ = std::make_shared<Map>();  // Shared with snapshots until a write.
};

}  // namespace odeon::test
