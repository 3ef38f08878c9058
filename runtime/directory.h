// The entities that are active on this node.
//
// One that has had only a single command, and is cheap to load, is on trial: it is put away as soon
// as a few hundred others have followed it. So a sweep over a million entities runs in a little
// memory that stays in the CPU's cache, and does not push out the regulars.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <list>
#include <utility>

#include "runtime/doorkeeper.h"
#include "runtime/pace.h"
#include "runtime/world.h"

namespace odeon::runtime {

// The host's side of an activation. It has at most one job out, and gathers work for the next.
struct Slot {
  // Work that has not had its turn, as far as the host knows.
  size_t backlog() const { return waiting.size() + running; }

  EntityId entity;
  ActivationNumber activation;
  std::unique_ptr<Actor> actor;  // Spawned for the first job.
  Instant spawned_at;
  Instant used_at;
  std::list<Work> waiting;
  size_t running = 0;  // The work in the job that is out.
  Pace pace;
  Index last_entry;  // The last that holds writes of this activation.
  size_t memory_bytes = 0;
  bool is_on_trial = true;
};

class Directory {
 public:
  static constexpr size_t kMaxOnTrial = 256;

  using IsSettled = std::function<bool(const Slot&)>;

  Slot* find(const EntityId& entity);
  // Adds work for an entity, and a slot if it has none.
  void enqueue(const EntityId& entity, Work work, Instant now);
  // Takes back what a job left over, and counts the activation's memory anew.
  void finish(Slot& slot, Outcome& outcome);

  // The slots that have work and no job out. The caller must start a job in each.
  std::vector<Slot*> take_runnable() { return std::exchange(runnable_, {}); }
  bool has_runnable() const { return !runnable_.empty(); }

  // Puts away entities last used before `idle_since`, and more until the rest fit in `budget`.
  // Spares those that have work, and those that are not `settled`.
  void trim(size_t budget, Instant idle_since, const IsSettled& settled);
  bool is_crowded(size_t budget) const {
    return memory_bytes_ > budget || on_trial_.size() > kMaxOnTrial;
  }
  // Drops a shard's slots, whatever they are doing. Returns the work that had not started.
  std::list<Work> drop(ShardId shard);

  void for_each(const std::function<void(const Slot&)>& visit) const;
  size_t size() const { return places_.size(); }
  size_t memory_bytes() const { return memory_bytes_; }

 private:
  using Place = std::list<Slot>::iterator;

  std::list<Slot>& list_of(const Slot& slot) { return slot.is_on_trial ? on_trial_ : regulars_; }
  void promote(Place place);
  Place erase(Place place);

  // Each from the most recently used to the least.
  std::list<Slot> on_trial_;
  std::list<Slot> regulars_;
  // Keyed by the slot's own name.
  boost::unordered_flat_map<std::string_view, Place, std::hash<std::string_view>> places_;
  Doorkeeper doorkeeper_{32'768};
  std::vector<Slot*> runnable_;
  size_t memory_bytes_ = 0;
};

}  // namespace odeon::runtime
