#include "runtime/overlay.h"

#include <iterator>
#include <utility>

#include "config/ensure.h"

namespace odeon::runtime {
namespace {

// Visits the store's range and ours, from `ours` to `end`, as one. Ours wins where both have a key.
template <typename Iterator>
void merge(const storage::Reader& store, const storage::Range& range, storage::Order order,
           Iterator ours, Iterator end, const storage::Visitor& visit) {
  bool more = true;
  const auto visit_ours = [&] {
    if (ours->second.value) more = visit(ours->first, *ours->second.value);
    ++ours;
  };
  const auto ours_precedes = [&](std::string_view key) {
    return order == storage::Order::kAscending ? ours->first < key : ours->first > key;
  };
  store.scan(range, order, [&](std::string_view key, std::string_view value) {
    while (more && ours != end && ours_precedes(key)) visit_ours();
    if (!more) return false;
    if (ours != end && ours->first == key) {
      visit_ours();
    } else {
      more = visit(key, value);
    }
    return more;
  });
  while (more && ours != end) visit_ours();
}

}  // namespace

std::optional<std::string> Overlay::get(std::string_view key) {
  update_index();
  const auto found = index_.find(key);
  return found == index_.end() ? store_.get(key) : found->second.value;
}

void Overlay::scan(const storage::Range& range, storage::Order order,
                   const storage::Visitor& visit) {
  if (range.begin >= range.end) return;
  update_index();
  const auto first = index_.lower_bound(range.begin);
  const auto last = index_.lower_bound(range.end);
  ++scans_;
  const std::unique_ptr<int, void (*)(int*)> at_exit{&scans_, [](int* scans) { --*scans; }};
  if (order == storage::Order::kAscending) {
    merge(store_, range, order, first, last, visit);
  } else {
    merge(store_, range, order, std::reverse_iterator{last}, std::reverse_iterator{first}, visit);
  }
}

void Overlay::put(std::string_view key, std::string_view value) { writable().put(key, value); }

void Overlay::erase(std::string_view key) { writable().erase(key); }

storage::Writes& Overlay::writable() {
  ensure(scans_ == 0, "a turn wrote while it scanned");
  index_is_current_ = false;
  return batches_.back().writes;
}

void Overlay::begin(Index previous, Index applied) {
  if (!batches_.empty()) batches_.back().entry = previous;
  while (!batches_.empty() && batches_.front().entry <= applied) {
    forget(batches_.front());
    batches_.pop_front();
  }
  if (batches_.empty() || !batches_.back().writes.empty()) batches_.emplace_back();
}

void Overlay::roll_back(size_t size) {
  Batch& current = batches_.back();
  current.writes.truncate(size);
  if (current.indexed_bytes <= size) return;
  index_.clear();
  index_is_current_ = false;
  for (Batch& batch : batches_) batch.indexed_bytes = 0;
}

size_t Overlay::memory_bytes() const {
  size_t bytes = 0;
  for (const Batch& batch : batches_) bytes += batch.writes.size() + 2 * batch.indexed_bytes;
  return bytes;
}

void Overlay::update_index() {
  if (std::exchange(index_is_current_, true)) return;
  for (Batch& batch : batches_) {
    auto rest = std::string_view{batch.writes.bytes()}.substr(batch.indexed_bytes);
    while (!rest.empty()) {
      const storage::Write write = storage::take_write(rest);
      Latest& latest = index_[std::string{write.key}];
      latest.batch = &batch;
      latest.value.reset();
      if (write.operation == storage::Write::Operation::kPut) latest.value = write.value;
    }
    batch.indexed_bytes = batch.writes.size();
  }
}

void Overlay::forget(const Batch& batch) {
  auto rest = std::string_view{batch.writes.bytes()}.substr(0, batch.indexed_bytes);
  while (!rest.empty()) {
    const auto found = index_.find(storage::take_write(rest).key);
    if (found != index_.end() && found->second.batch == &batch) index_.erase(found);
  }
}

}  // namespace odeon::runtime
