// The entities that are active on this node, from the most recently used to the least.
#pragma once

#include <list>
#include <unordered_map>
#include <utility>

#include "runtime/world.h"

namespace odeon::runtime {

// The host's side of an activation. It has at most one job out, and gathers work for the next.
struct Slot {
  EntityId entity;
  ActivationNumber activation;
  std::unique_ptr<Actor> actor;  // Spawned for the first job.
  Instant spawned_at;
  Instant used_at;
  std::list<Work> waiting;
  bool running = false;
  Index last_entry;  // The last that holds writes of this activation.
  size_t memory_bytes = 0;
};

class Directory {
 public:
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
  void trim(size_t budget, Instant idle_since, const std::function<bool(const Slot&)>& settled);
  // Drops a shard's slots, whatever they are doing. Returns the work that had not started.
  std::list<Work> drop(ShardId shard);

  size_t size() const { return slots_.size(); }
  size_t memory_bytes() const { return memory_bytes_; }

 private:
  using Place = std::list<Slot>::iterator;

  Place erase(Place place);

  std::list<Slot> slots_;
  std::unordered_map<std::string_view, Place> places_;  // Keyed by the slot's own name.
  std::vector<Slot*> runnable_;
  size_t memory_bytes_ = 0;
};

}  // namespace odeon::runtime
