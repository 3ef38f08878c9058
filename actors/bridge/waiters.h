// The routes of one loop that wait for an event or a deadline.
#pragma once

#include <map>
#include <unordered_map>

#include "actors/service/lookout.h"
#include "runtime/call.h"

namespace odeon::bridge {

class Hub;

class Waiters final : public Lookout {
 public:
  explicit Waiters(Hub& hub) : hub_{hub} {}

  void wait(std::optional<NextEvent> event, Instant deadline,
            std::function<void(bool)> wake) override;

  bool watches(const EntityId& entity) const { return by_entity_.contains(entity); }
  void take(const Publication& publication);
  void interrupted(ShardId shard);
  Instant next_deadline() const {
    return waiters_.empty() ? Instant::max() : waiters_.begin()->first.first;
  }
  void wake_overdue(Instant now);
  // Wakes all, and asks them not to wait again.
  void stop();

 private:
  // A deadline, and a number that tells equal ones apart.
  using Key = std::pair<Instant, uint64_t>;

  struct Waiter {
    std::optional<NextEvent> event;
    std::function<void(bool)> wake;
  };

  void wake(const Key& key);

  Hub& hub_;
  std::map<Key, Waiter> waiters_;
  std::unordered_multimap<EntityId, Key, EntityId::Hash> by_entity_;
  uint64_t count_ = 0;
  bool is_stopping_ = false;
};

}  // namespace odeon::bridge
