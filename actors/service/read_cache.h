// Copies of what entities have answered, so that a popular read need not take a turn.
//
//   auto copy = cache.find(id, now);
//   if (!copy) copy = cache.keep(id, co_await request.read<E>(id, Get{}), bytes, now);
//
// A copy's life is counted from before its read was sent, and so from before its owner confirmed
// it. Nothing is ever invalidated: one life after a write, no node has a copy from before it.
// Safe from any thread. Each of the bridge's loops has copies, and a budget, of its own.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "config/units.h"
#include "runtime/doorkeeper.h"

namespace odeon {

template <typename Value>
class ReadCache {
 public:
  using Copy = std::shared_ptr<const Value>;

  // A read that renews a copy has the last `grace` of its life to come back in, by default an
  // eighth. After that every caller reads.
  ReadCache(Duration life, size_t bytes_for_each_loop, std::optional<Duration> grace = {})
      : life_{life}, renew_after_{life - grace.value_or(life / 8)}, budget_{bytes_for_each_loop} {}

  // Null if the caller must read. Late in a copy's life one caller is told so, and its read renews
  // the copy while the others go on using it.
  Copy find(const std::string& key, Instant now) {
    Shelf& shelf = own_shelf();
    const std::lock_guard lock{shelf.mutex};
    const auto found = shelf.entries.find(key);
    if (found == shelf.entries.end()) return nullptr;
    Entry& entry = found->second;
    const auto age = now - entry.asked_at;
    if (age >= life_) return nullptr;
    if (age >= renew_after_ && !std::exchange(entry.is_being_renewed, true)) return nullptr;
    return entry.copy;
  }

  // `asked_at` is a moment before the read was sent, and `bytes` the size of `value`. With no room,
  // the copy is only returned.
  Copy keep(const std::string& key, Value value, size_t bytes, Instant asked_at) {
    Entry entry{std::make_shared<const Value>(std::move(value)), asked_at,
                kEntryBytes + key.size() + bytes};
    Shelf& shelf = own_shelf();
    const std::lock_guard lock{shelf.mutex};
    if (asked_at - shelf.swept_at >= life_) sweep(shelf, asked_at);
    const auto old = shelf.entries.extract(key);
    if (old) shelf.bytes -= old.mapped().bytes;
    const bool is_wanted =
        old || shelf.entries.size() < kFewEntries || shelf.doorkeeper.has_seen(key);
    if (is_wanted && shelf.bytes + entry.bytes <= budget_) {
      shelf.bytes += entry.bytes;
      shelf.entries.emplace(key, entry);
    }
    return std::move(entry.copy);
  }

 private:
  static constexpr size_t kEntryBytes = 160 + sizeof(Value);
  // With more than this, a key is kept only when it comes a second time.
  static constexpr size_t kFewEntries = 256;

  struct Entry {
    Copy copy;
    Instant asked_at;
    size_t bytes = 0;
    bool is_being_renewed = false;
  };

  // The lock is contended only on a node with more loops than shelves.
  struct Shelf {
    std::mutex mutex;
    std::unordered_map<std::string, Entry> entries;
    size_t bytes = 0;
    Instant swept_at;
    Doorkeeper doorkeeper{16'384};
  };

  Shelf& own_shelf() {
    static std::atomic<size_t> threads = 0;
    thread_local const size_t number = threads++;
    return shelves_.at(number % shelves_.size());
  }

  void sweep(Shelf& shelf, Instant now) const {
    shelf.swept_at = now;
    std::erase_if(shelf.entries, [&](const auto& pair) {
      const bool has_lapsed = now - pair.second.asked_at >= life_;
      if (has_lapsed) shelf.bytes -= pair.second.bytes;
      return has_lapsed;
    });
  }

  Duration life_;
  Duration renew_after_;
  size_t budget_;
  std::array<Shelf, 64> shelves_;
};

}  // namespace odeon
