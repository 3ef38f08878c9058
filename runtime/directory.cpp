#include "runtime/directory.h"

namespace odeon::runtime {
namespace {

// Bounds the work of one trim, so that the host stays responsive when many entities fall idle.
constexpr size_t kMaxLooks = 4096;

}  // namespace

Slot* Directory::find(const EntityId& entity) {
  const auto found = places_.find(entity.encoded());
  return found == places_.end() ? nullptr : &*found->second;
}

void Directory::enqueue(const EntityId& entity, Work work, Instant now) {
  if (const auto found = places_.find(entity.encoded()); found != places_.end()) {
    slots_.splice(slots_.begin(), slots_, found->second);
  } else {
    slots_.push_front({entity});
    places_.emplace(slots_.front().entity.encoded(), slots_.begin());
  }
  Slot& slot = slots_.front();
  if (!slot.running && slot.waiting.empty()) runnable_.push_back(&slot);
  slot.waiting.push_back(std::move(work));
  slot.used_at = now;
}

void Directory::finish(Slot& slot, Outcome& outcome) {
  memory_bytes_ += outcome.memory_bytes - std::exchange(slot.memory_bytes, outcome.memory_bytes);
  slot.running = false;
  slot.waiting.splice(slot.waiting.begin(), outcome.left_over);
  if (!slot.waiting.empty()) runnable_.push_back(&slot);
}

void Directory::trim(size_t budget, Instant idle_since,
                     const std::function<bool(const Slot&)>& settled) {
  auto place = slots_.end();
  for (size_t looks = 0; looks < kMaxLooks && place != slots_.begin(); ++looks) {
    --place;
    if (memory_bytes_ <= budget && place->used_at >= idle_since) return;
    if (!place->running && place->waiting.empty() && settled(*place)) place = erase(place);
  }
}

std::list<Work> Directory::drop(ShardId shard) {
  std::erase_if(runnable_, [&](const Slot* slot) { return slot->entity.shard() == shard; });
  std::list<Work> unstarted;
  for (auto place = slots_.begin(); place != slots_.end();) {
    if (place->entity.shard() == shard) {
      unstarted.splice(unstarted.end(), place->waiting);
      place = erase(place);
    } else {
      ++place;
    }
  }
  return unstarted;
}

Directory::Place Directory::erase(Place place) {
  memory_bytes_ -= place->memory_bytes;
  places_.erase(place->entity.encoded());
  return slots_.erase(place);
}

}  // namespace odeon::runtime
