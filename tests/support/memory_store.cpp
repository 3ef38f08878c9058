#include "tests/support/memory_store.h"

#include <algorithm>

namespace odeon::test {

std::optional<std::string> MemoryStore::get(std::string_view key) const {
  const auto found = map_->find(key);
  if (found == map_->end()) return std::nullopt;
  return found->second;
}

void MemoryStore::scan(const storage::Range& range, storage::Order order,
                       const storage::Visitor& visit) const {
  if (range.begin >= range.end) return;
  const auto first = map_->lower_bound(range.begin);
  const auto last = map_->lower_bound(range.end);
  const auto visit_all = [&](auto at, auto end) {
    while (at != end && visit(at->first, at->second)) ++at;
  };
  if (order == storage::Order::kAscending) return visit_all(first, last);
  visit_all(std::reverse_iterator{last}, std::reverse_iterator{first});
}

void MemoryStore::write(std::span<const storage::Writes> group) {
  using Operation = storage::Write::Operation;
  if (map_.use_count() > 1) map_ = std::make_shared<Map>(*map_);
  for (const storage::Writes& writes : group) {
    writes.for_each([this](const storage::Write& write) {
      if (write.operation == Operation::kPut) {
        (*map_)[std::string{write.key}] = write.value;
      } else if (write.operation == Operation::kErase) {
        map_->erase(std::string{write.key});
      } else if (write.key < write.value) {
        map_->erase(map_->lower_bound(write.key), map_->lower_bound(write.value));
      }
    });
  }
}

std::shared_ptr<const storage::Reader> MemoryStore::snapshot() const {
  return std::make_shared<MemoryStore>(*this);
}

size_t MemoryStore::count(storage::Space space) const {
  return std::count_if(map_->begin(), map_->end(),
                       [&](const auto& entry) { return storage::space_of(entry.first) == space; });
}

}  // namespace odeon::test
