// Finds and orders the entries of one memtable.
//
// Most keys are written and flushed, and no one asks for their order in between. So an entry goes
// into a hash table, which answers gets, and is sorted only when a scan or the flush comes to it.
// Keys are split into parts by their first two bytes, so that what is sorted fits the CPU's cache.
//
// An entry is as RocksDB lays it out: a varint length, and then a key that ends in an 8-byte tag,
// which is greater for a later write. One thread may add while any number read.
#pragma once

#include <array>
#include <atomic>
#include <boost/unordered/unordered_flat_map.hpp>
#include <memory_resource>
#include <mutex>
#include <set>
#include <vector>

#include "storage/keys.h"

namespace odeon::storage {

class MemtableIndex {
 public:
  // The index keeps a link in this many bytes before each entry.
  static constexpr size_t kLinkBytes = sizeof(const char*);
  // What else it takes for each entry, at the most.
  static constexpr size_t kBytesPerEntry = 64;

  struct Key {
    static Key of_entry(const char* entry);
    static Key of_tagged(std::string_view name_and_tag);

    // By name, and then the latest first.
    friend bool operator<(const Key& a, const Key& b) {
      const int order = a.name.compare(b.name);
      return order != 0 ? order < 0 : a.tag > b.tag;
    }

    std::string_view name;
    uint64_t tag = 0;
  };

 private:
  struct Order {
    using is_transparent = void;
    bool operator()(const char* a, const char* b) const;
    bool operator()(const char* a, const Key& b) const;
  };

  using Sorted = std::pmr::set<const char*, Order>;

 public:
  // Sees every entry that was added before its last seek, and perhaps later ones.
  class Cursor {
   public:
    explicit Cursor(MemtableIndex& index) : index_{index} {}

    // Null past either end.
    const char* entry() const { return entry_; }
    // To the first entry that is not before `key`.
    void seek(const Key& key);
    void seek_first() { enter_forward(0); }
    void seek_last() { enter_backward(kParts); }
    void next();
    void previous();

   private:
    // To the first entry in `part` or after it; to the last before it.
    void enter_forward(size_t part);
    void enter_backward(size_t part);
    void stand_at(Sorted::const_iterator place);

    MemtableIndex& index_;
    size_t part_ = 0;
    Sorted::const_iterator place_;
    const char* entry_ = nullptr;
  };

  // Its tag must be greater than that of any entry of the same name.
  void add(char* entry);
  // The latest entry of that name whose tag is no greater, or null.
  const char* find(const Key& key);
  size_t size() const { return size_.load(std::memory_order_relaxed); }

 private:
  // Bounds how long a seek may have to sort.
  static constexpr size_t kMaxUnsorted = 8192;
  static constexpr size_t kPartsPerShard = 4;
  static constexpr size_t kParts = (kShards + 1) * kPartsPerShard;

  struct Part {
    // Takes the lock, and puts all entries in order.
    std::unique_lock<std::mutex> lock_sorted();
    void sort();

    std::mutex mutex;
    // By the hash of a name. Each entry links to the one before it of the same hash.
    boost::unordered_flat_map<uint64_t, const char*> latest;
    std::vector<const char*> unsorted;
    std::pmr::monotonic_buffer_resource memory;
    Sorted sorted{&memory};
  };

  static size_t part_of(std::string_view name);

  std::array<Part, kParts> parts_;
  std::array<std::atomic<bool>, kParts> is_used_{};
  std::atomic<size_t> size_ = 0;
};

}  // namespace odeon::storage
