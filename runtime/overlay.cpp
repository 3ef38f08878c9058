#include "runtime/overlay.h"

#include <iterator>
#include <utility>

#include "config/ensure.h"

namespace odeon::runtime {
namespace {

constexpr size_t kBytesPerKey = 80;  // In the index.

// Visits the store's range and ours, from `ours` to `end`, as one. Ours wins where both have a key.
template <typename Iterator>
void merge(const storage::Reader& store, const storage::Range& range, storage::Order order,
           Iterator ours, Iterator end, const storage::Visitor& visit) {
  bool more = true;
  const auto visit_ours = [&] {
    if (const auto value = ours->value()) more = visit(ours->key(), *value);
    ++ours;
  };
  const auto ours_precedes = [&](std::string_view key) {
    return order == storage::Order::kAscending ? ours->key() < key : ours->key() > key;
  };
  store.scan(range, order, [&](std::string_view key, std::string_view value) {
    while (more && ours != end && ours_precedes(key)) visit_ours();
    if (!more) return false;
    if (ours != end && ours->key() == key) {
      visit_ours();
    } else {
      more = visit(key, value);
    }
    return more;
  });
  while (more && ours != end) visit_ours();
}

}  // namespace

std::string_view Overlay::Latest::key() const {
  return {batch->writes.bytes().data() + key_at, key_size};
}

std::optional<std::string_view> Overlay::Latest::value() const {
  auto rest = std::string_view{batch->writes.bytes()}.substr(at);
  const storage::Write write = storage::take_write(rest);
  if (write.operation != storage::Write::Operation::kPut) return std::nullopt;
  return write.value;
}

std::optional<std::string> Overlay::get(std::string_view key) {
  update_index();
  const auto found = index_.find(key);
  return found == index_.end() ? store_.get(key) : std::optional<std::string>{found->value()};
}

void Overlay::scan(const storage::Range& range, storage::Order order,
                   const storage::Visitor& visit) {
  if (range.begin >= range.end) return;
  update_index();
  const auto first = index_.lower_bound(std::string_view{range.begin});
  const auto last = index_.lower_bound(std::string_view{range.end});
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
  for (Batch& batch : batches_) {
    batch.indexed_bytes = 0;
    batch.indexed.clear();
  }
}

size_t Overlay::memory_bytes() const {
  size_t bytes = 0;
  for (const Batch& batch : batches_)
    bytes += batch.writes.size() + kBytesPerKey * batch.indexed.size();
  return bytes;
}

void Overlay::update_index() {
  if (std::exchange(index_is_current_, true)) return;
  for (Batch& batch : batches_) {
    const std::string_view bytes = batch.writes.bytes();
    for (auto rest = bytes.substr(batch.indexed_bytes); !rest.empty();) {
      const size_t at = bytes.size() - rest.size();
      const std::string_view key = storage::take_write(rest).key;
      const auto key_at = static_cast<size_t>(key.data() - bytes.data());
      const auto [latest, is_new] = index_.insert({&batch, at, key_at, key.size()});
      if (is_new || latest->batch != &batch) batch.indexed.push_back(latest);
      latest->batch = &batch;
      latest->at = at;
      latest->key_at = key_at;
    }
    batch.indexed_bytes = bytes.size();
  }
}

// Batches go oldest first, so a key that a later one has taken over is still there.
void Overlay::forget(const Batch& batch) {
  for (const Keys::iterator latest : batch.indexed) {
    if (latest->batch == &batch) index_.erase(latest);
  }
}

}  // namespace odeon::runtime
