#include "storage/memtable_index.h"

#include <xxhash.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <cstring>

namespace odeon::storage {
namespace {

using Key = MemtableIndex::Key;

constexpr size_t kTagBytes = 8;

uint64_t hash_of(std::string_view name) { return XXH3_64bits(name.data(), name.size()); }

const char* linked_from(const char* entry) {
  const char* earlier = nullptr;
  std::memcpy(&earlier, entry - MemtableIndex::kLinkBytes, MemtableIndex::kLinkBytes);
  return earlier;
}

}  // namespace

Key Key::of_entry(const char* entry) {
  size_t size = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<uint8_t>(*entry++);
    size |= size_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return of_tagged({entry, size});
  }
}

Key Key::of_tagged(std::string_view name_and_tag) {
  const std::string_view name{name_and_tag.data(), name_and_tag.size() - kTagBytes};
  return {name, boost::endian::load_little_u64(reinterpret_cast<const uint8_t*>(name.end()))};
}

bool MemtableIndex::Order::operator()(const char* a, const char* b) const {
  return Key::of_entry(a) < Key::of_entry(b);
}

bool MemtableIndex::Order::operator()(const char* a, const Key& b) const {
  return Key::of_entry(a) < b;
}

// Parts follow the order of their keys. Entities' rows, the expiring values that are never scanned,
// and the queues that often are, each have their own.
size_t MemtableIndex::part_of(std::string_view name) {
  if (name.empty()) return 0;
  const auto shard = static_cast<uint8_t>(name[0]);
  if (shard >= kShards) return kParts - 1;
  const auto space = static_cast<uint8_t>(name.size() > 1 ? name[1] : 0);
  size_t part = shard * kPartsPerShard;
  for (const Space first : {Space::kEntity, Space::kExpiring, Space::kMark}) {
    part += space >= static_cast<uint8_t>(first) ? 1 : 0;
  }
  return part;
}

void MemtableIndex::add(char* entry) {
  const Key key = Key::of_entry(entry);
  const size_t number = part_of(key.name);
  Part& part = parts_[number];
  const std::lock_guard lock{part.mutex};
  const char* const earlier = std::exchange(part.latest[hash_of(key.name)], entry);
  std::memcpy(entry - kLinkBytes, &earlier, kLinkBytes);
  part.unsorted.push_back(entry);
  if (part.unsorted.size() == kMaxUnsorted) part.sort();
  is_used_[number].store(true, std::memory_order_release);
  size_.store(size() + 1, std::memory_order_relaxed);
}

const char* MemtableIndex::find(const Key& key) {
  const size_t number = part_of(key.name);
  if (!is_used_[number]) return nullptr;
  Part& part = parts_[number];
  std::unique_lock lock{part.mutex};
  const auto latest = part.latest.find(hash_of(key.name));
  if (latest == part.latest.end()) return nullptr;
  const char* entry = latest->second;
  lock.unlock();
  for (; entry != nullptr; entry = linked_from(entry)) {
    const Key found = Key::of_entry(entry);
    if (found.tag <= key.tag && found.name == key.name) break;
  }
  return entry;
}

std::unique_lock<std::mutex> MemtableIndex::Part::lock_sorted() {
  std::unique_lock lock{mutex};
  if (!unsorted.empty()) sort();
  return lock;
}

void MemtableIndex::Part::sort() {
  // A merge sort, as entries come in runs.
  std::stable_sort(unsorted.begin(), unsorted.end(), Order{});
  auto after = sorted.end();
  for (auto entry = unsorted.rbegin(); entry != unsorted.rend(); ++entry) {
    after = sorted.insert(after, *entry);
  }
  unsorted.clear();
}

void MemtableIndex::Cursor::seek(const Key& key) {
  part_ = part_of(key.name);
  {
    Part& part = index_.parts_[part_];
    const auto lock = part.lock_sorted();
    const auto found = part.sorted.lower_bound(key);
    if (found != part.sorted.end()) return stand_at(found);
  }
  enter_forward(part_ + 1);
}

void MemtableIndex::Cursor::next() {
  {
    Part& part = index_.parts_[part_];
    const std::lock_guard lock{part.mutex};
    if (++place_ != part.sorted.end()) return stand_at(place_);
  }
  enter_forward(part_ + 1);
}

void MemtableIndex::Cursor::previous() {
  {
    Part& part = index_.parts_[part_];
    const std::lock_guard lock{part.mutex};
    if (place_ != part.sorted.begin()) return stand_at(std::prev(place_));
  }
  enter_backward(part_);
}

void MemtableIndex::Cursor::enter_forward(size_t part) {
  for (part_ = part; part_ < kParts; ++part_) {
    if (!index_.is_used_[part_]) continue;
    const auto lock = index_.parts_[part_].lock_sorted();
    return stand_at(index_.parts_[part_].sorted.begin());
  }
  entry_ = nullptr;
}

void MemtableIndex::Cursor::enter_backward(size_t part) {
  for (part_ = part; part_ > 0;) {
    if (!index_.is_used_[--part_]) continue;
    const auto lock = index_.parts_[part_].lock_sorted();
    return stand_at(std::prev(index_.parts_[part_].sorted.end()));
  }
  entry_ = nullptr;
}

void MemtableIndex::Cursor::stand_at(Sorted::const_iterator place) {
  place_ = place;
  entry_ = *place;
}

}  // namespace odeon::storage
