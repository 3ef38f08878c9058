#include "runtime/audience.h"

#include "runtime/turn.h"

namespace odeon::runtime {

void Audience::set(Port port, const Watch& watch) {
  auto& watchers = watchers_[watch.entity];
  std::erase_if(watchers, [&](const Watcher& watcher) { return watcher.port == port; });
  if (watch.wanted) watchers.push_back({port, watch.viewers, watch.wants_count});
  if (watchers.empty()) watchers_.erase(watch.entity);
  if (total(watch.entity).wants_count) changed_.insert(watch.entity);
}

void Audience::forget(const std::function<bool(const EntityId&, Port)>& ends) {
  std::vector<std::pair<EntityId, Port>> ended;
  for (const auto& [entity, watchers] : watchers_) {
    for (const Watcher& watcher : watchers) {
      if (ends(entity, watcher.port)) ended.emplace_back(entity, watcher.port);
    }
  }
  for (const auto& [entity, port] : ended) set(port, {.entity = entity, .wanted = false});
}

const std::vector<Audience::Watcher>* Audience::watchers(const EntityId& entity) const {
  const auto found = watchers_.find(entity);
  return found == watchers_.end() ? nullptr : &found->second;
}

Watch Audience::total(const EntityId& entity) const {
  const auto* all = watchers(entity);
  Watch total{.entity = entity, .wanted = all != nullptr};
  if (all == nullptr) return total;
  for (const Watcher& watcher : *all) {
    total.viewers += watcher.viewers;
    total.wants_count |= watcher.wants_count;
  }
  return total;
}

std::vector<EntityId> Audience::entities() const {
  std::vector<EntityId> entities;
  entities.reserve(watchers_.size());
  for (const auto& [entity, watchers] : watchers_) entities.push_back(entity);
  return entities;
}

std::vector<Publication> Audience::take_counts(Time now) {
  std::vector<Publication> counts;
  if (changed_.empty() || std::chrono::abs(now - counted_at_) < kCountPeriod) return counts;
  counted_at_ = now;
  for (const EntityId& entity : changed_) {
    AudienceSize size;
    size.set_count(total(entity).viewers);
    // The time serves as the seq, so that it grows across restarts and owners with nothing stored.
    counts.push_back(
        {entity, {make_event(kAudienceStream, to_millis(now), kAudienceStream, size)}});
  }
  changed_.clear();
  return counts;
}

}  // namespace odeon::runtime
