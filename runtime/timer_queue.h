// Finds a shard's timers as they come due.
//
// They stay on disk, ordered by time, and memory holds only when the next one is. They are taken a
// round at a time, and a round must be applied before the next is read.
#pragma once

#include <vector>

#include "runtime/job.h"

namespace odeon::runtime {

class TimerQueue {
 public:
  using Due = std::pair<EntityId, Work>;

  static std::string key(const EntityId& entity, std::string_view name, Time due);

  TimerQueue(const storage::Reader& store, ShardId shard) : store_{store}, shard_{shard} {}

  // Starts a round of at most `most` timers, if any is due and the last round is over.
  std::vector<Due> take_due(Time now, size_t most);
  // The turns of this many timers are applied.
  void settle(size_t count) { unsettled_ -= count; }
  // The store now holds a timer for `due`.
  void add(Time due) { next_ = std::min(next_, due); }

 private:
  const storage::Reader& store_;
  ShardId shard_;
  Time next_;  // No timer that is still to be taken is earlier.
  size_t unsettled_ = 0;
};

}  // namespace odeon::runtime
