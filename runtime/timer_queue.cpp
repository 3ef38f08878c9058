#include "runtime/timer_queue.h"

namespace odeon::runtime {
namespace {

std::string key_at(ShardId shard, Time due) {
  std::string key = storage::key_in(shard, storage::Space::kTimerDue);
  storage::append_number(key, to_millis(due));
  return key;
}

}  // namespace

std::string TimerQueue::key(const EntityId& entity, std::string_view name, Time due) {
  return key_at(entity.shard(), due).append(entity.encoded()).append(name);
}

std::vector<TimerQueue::Due> TimerQueue::take_due(Time now, size_t most) {
  std::vector<Due> round;
  if (unsettled_ > 0 || next_ > now) return round;

  // The scan must neither start among the erased keys of the past, nor run on through those of
  // timers that were cancelled in the future.
  constexpr Duration kHorizon = std::chrono::seconds{10};
  Time next = now + kHorizon;
  const auto take = [&](std::string_view key, std::string_view /*value*/) {
    key.remove_prefix(storage::kSpacePrefixSize);
    const Time due = from_millis(static_cast<int64_t>(storage::read_number(key)));
    if (due > now || round.size() == most) {
      next = due;
      return false;
    }
    key.remove_prefix(storage::kNumberSize);
    EntityId entity = EntityId::decode(key);
    key.remove_prefix(entity.encoded().size());
    round.emplace_back(std::move(entity), DueTimer{std::string{key}, due});
    return true;
  };
  store_.scan({key_at(shard_, next_), key_at(shard_, next)}, storage::Order::kAscending, take);
  next_ = next;
  unsettled_ = round.size();
  return round;
}

}  // namespace odeon::runtime
