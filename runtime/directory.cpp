#include "runtime/directory.h"

namespace odeon::runtime {
namespace {

// Bounds the work of one trim, so that the host stays responsive when many entities fall idle.
constexpr size_t kMaxLooks = 4096;
// An entity that takes more memory than this may have taken long to load.
constexpr size_t kMaxTrialBytes = 32 * kKiB;

}  // namespace

Slot* Directory::find(const EntityId& entity) {
  const auto found = places_.find(entity.encoded());
  return found == places_.end() ? nullptr : &*found->second;
}

void Directory::enqueue(const EntityId& entity, Work work, Instant now) {
  const auto found = places_.find(entity.encoded());
  const bool is_new = found == places_.end();
  const auto place = is_new ? on_trial_.insert(on_trial_.begin(), {entity}) : found->second;
  if (is_new) places_.emplace(place->entity.encoded(), place);
  if (!is_new || doorkeeper_.has_seen(entity.encoded())) promote(place);

  if (place->backlog() == 0) runnable_.push_back(&*place);
  place->waiting.push_back(std::move(work));
  place->used_at = now;
  place->pace.count(now);
}

void Directory::promote(Place place) {
  regulars_.splice(regulars_.begin(), list_of(*place), place);
  place->is_on_trial = false;
}

void Directory::finish(Slot& slot, Outcome& outcome) {
  memory_bytes_ += outcome.memory_bytes - std::exchange(slot.memory_bytes, outcome.memory_bytes);
  if (slot.is_on_trial && slot.memory_bytes > kMaxTrialBytes)
    promote(places_.at(slot.entity.encoded()));
  slot.running = 0;
  slot.waiting.splice(slot.waiting.begin(), outcome.left_over);
  if (!slot.waiting.empty()) runnable_.push_back(&slot);
}

void Directory::trim(size_t budget, Instant idle_since, const IsSettled& settled) {
  const auto may_go = [&](const Slot& slot) { return slot.backlog() == 0 && settled(slot); };
  // These settle in about the order in which they came, so the search ends at the first that has
  // not. Only when memory is short does that one make way.
  while (!on_trial_.empty() && (is_crowded(budget) || on_trial_.back().used_at < idle_since)) {
    const auto oldest = std::prev(on_trial_.end());
    if (!may_go(*oldest) && memory_bytes_ <= budget) break;
    may_go(*oldest) ? void(erase(oldest)) : promote(oldest);
  }

  auto place = regulars_.end();
  for (size_t looks = 0; looks < kMaxLooks && place != regulars_.begin(); ++looks) {
    --place;
    if (memory_bytes_ <= budget && place->used_at >= idle_since) return;
    if (may_go(*place)) place = erase(place);
  }
}

std::list<Work> Directory::drop(ShardId shard) {
  std::erase_if(runnable_, [&](const Slot* slot) { return slot->entity.shard() == shard; });
  std::list<Work> unstarted;
  for (std::list<Slot>* slots : {&on_trial_, &regulars_}) {
    for (auto place = slots->begin(); place != slots->end();) {
      if (place->entity.shard() == shard) {
        unstarted.splice(unstarted.end(), place->waiting);
        place = erase(place);
      } else {
        ++place;
      }
    }
  }
  return unstarted;
}

void Directory::for_each(const std::function<void(const Slot&)>& visit) const {
  for (const Slot& slot : on_trial_) visit(slot);
  for (const Slot& slot : regulars_) visit(slot);
}

Directory::Place Directory::erase(Place place) {
  memory_bytes_ -= place->memory_bytes;
  places_.erase(place->entity.encoded());
  return list_of(*place).erase(place);
}

}  // namespace odeon::runtime
