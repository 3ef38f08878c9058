// An activation's view of the store: what is applied, under its own writes that are not yet.
// It is what lets an entity take its next turn while the last waits for the disk.
//
// Writes are only appended until something reads. A turn that does not read pays for no index.
#pragma once

#include <list>
#include <set>
#include <vector>

#include "runtime/position.h"
#include "storage/store.h"

namespace odeon::runtime {

class Overlay {
 public:
  explicit Overlay(const storage::Reader& store) : store_{store} {}

  std::optional<std::string> get(std::string_view key);
  // The visitor may read, but not write.
  void scan(const storage::Range& range, storage::Order order, const storage::Visitor& visit);
  void put(std::string_view key, std::string_view value);
  void erase(std::string_view key);

  // Starts a job. The last one's writes went into entry `previous`, and those of entries up to
  // `applied` can be forgotten.
  void begin(Index previous, Index applied);
  // What this job has written.
  const storage::Writes& written() const { return batches_.back().writes; }
  // Undoes what came after written().size() was `size`.
  void roll_back(size_t size);

  size_t memory_bytes() const;

 private:
  struct Batch;

  // The latest write to a key, by its place in a batch. A later write takes the place over.
  struct Latest {
    std::string_view key() const;
    // None if the key was erased.
    std::optional<std::string_view> value() const;

    mutable const Batch* batch = nullptr;
    mutable size_t at = 0;
    mutable size_t key_at = 0;
    size_t key_size = 0;
  };

  struct ByKey {
    using is_transparent = void;
    bool operator()(const Latest& a, const Latest& b) const { return a.key() < b.key(); }
    bool operator()(const Latest& a, std::string_view b) const { return a.key() < b; }
    bool operator()(std::string_view a, const Latest& b) const { return a < b.key(); }
  };

  using Keys = std::set<Latest, ByKey>;

  struct Batch {
    storage::Writes writes;
    Index entry;
    size_t indexed_bytes = 0;
    std::vector<Keys::iterator> indexed;
  };

  storage::Writes& writable();
  void update_index();
  void forget(const Batch& batch);

  const storage::Reader& store_;
  std::list<Batch> batches_;
  Keys index_;
  bool index_is_current_ = true;
  int scans_ = 0;
};

}  // namespace odeon::runtime
