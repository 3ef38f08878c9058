#include "actors/bridge/waiters.h"

#include "actors/bridge/hub.h"

namespace odeon::bridge {

void Waiters::wait(std::optional<NextEvent> event, Instant deadline,
                   std::function<void(bool)> wake) {
  const Key key{is_stopping_ ? Instant{} : deadline, ++count_};
  waiters_.emplace(key, Waiter{event, std::move(wake)});
  if (!event) return;

  by_entity_.emplace(event->entity, key);
  hub_.rewatch(event->entity);
  // The event may have left before the watch takes effect. If the read fails, the deadline stands.
  ReadStream head;
  head.set_stream(event->stream);
  head.set_after(event->after);
  hub_.read(event->entity, head, [this, key, after = event->after](const Result<StreamPage>& page) {
    if (page && page->last() > after) this->wake(key);
  });
}

void Waiters::take(const Publication& publication) {
  std::vector<Key> due;
  for (auto [at, end] = by_entity_.equal_range(publication.entity); at != end; ++at) {
    const NextEvent& awaited = waiters_.at(at->second).event.value();
    const auto is_it = [&](const Event& event) {
      return event.stream() == awaited.stream && event.seq() > awaited.after;
    };
    if (std::ranges::any_of(publication.events, is_it)) due.push_back(at->second);
  }
  for (const Key& key : due) wake(key);
}

void Waiters::interrupted(ShardId shard) {
  std::vector<Key> due;
  for (const auto& [entity, key] : by_entity_) {
    if (entity.shard() == shard) due.push_back(key);
  }
  for (const Key& key : due) wake(key);
}

void Waiters::wake_overdue(Instant now) {
  std::vector<Key> due;
  for (auto at = waiters_.begin(); at != waiters_.end() && at->first.first <= now; ++at) {
    due.push_back(at->first);
  }
  for (const Key& key : due) wake(key);
}

void Waiters::stop() {
  is_stopping_ = true;
  wake_overdue(Instant::max());
}

void Waiters::wake(const Key& key) {
  const auto found = waiters_.extract(key);
  if (!found) return;
  if (const auto& event = found.mapped().event) {
    const auto [first, end] = by_entity_.equal_range(event->entity);
    by_entity_.erase(std::find_if(first, end, [&](const auto& one) { return one.second == key; }));
    hub_.rewatch(event->entity);
  }
  found.mapped().wake(!is_stopping_);
}

}  // namespace odeon::bridge
