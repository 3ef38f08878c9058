#include "actors/bridge/hub.h"

namespace odeon::bridge {

std::shared_ptr<Subscription> Hub::subscribe(const TopicName& name, Wire& wire,
                                             Subscription::Listener& listener,
                                             Subscription::Wish wish) {
  const EntityId entity{name.topic->kind, name.id};
  std::vector<Feed*>& feeds = feeds_[entity];
  const auto found = std::find_if(feeds.begin(), feeds.end(),
                                  [&](const Feed* feed) { return &feed->topic() == name.topic; });
  std::shared_ptr<Feed> feed;
  if (found != feeds.end()) {
    feed = (*found)->shared_from_this();
  } else {
    feed = std::make_shared<Feed>(*this, *name.topic, entity);
    feeds.push_back(feed.get());
    rewatch(entity);
  }
  return std::make_shared<Subscription>(std::move(feed), wire, listener, std::move(wish));
}

void Hub::forget(const Feed& feed) {
  const auto feeds = feeds_.find(feed.entity());
  std::erase(feeds->second, &feed);
  if (feeds->second.empty()) feeds_.erase(feeds);
  rewatch(feed.entity());
}

void Hub::take(const Publication& publication) {
  waiters_.take(publication);
  const auto feeds = feeds_.find(publication.entity);
  if (feeds == feeds_.end()) return;
  for (Feed* feed : feeds->second) {
    for (const Event& event : publication.events) {
      if (event.stream() == feed->topic().stream) feed->take(event);
    }
  }
}

void Hub::interrupted(ShardId shard) {
  waiters_.interrupted(shard);
  for (const auto& [entity, feeds] : feeds_) {
    if (entity.shard() != shard) continue;
    for (Feed* feed : feeds) feed->catch_up();
  }
}

void Hub::flush() {
  start_replays();
  if (changed_.empty()) return;
  for (const EntityId& entity : std::exchange(changed_, {})) {
    const auto feeds = feeds_.find(entity);
    Watch watch{.entity = entity, .wanted = feeds != feeds_.end()};
    for (const Feed* feed : watch.wanted ? feeds->second : std::vector<Feed*>{}) {
      if (feed->topic().is_counted) watch.viewers += feed->subscribers().size();
      watch.wants_count |= feed->is_audience();
    }
    watch.wanted |= waiters_.watches(entity);
    port_.watch(std::move(watch));
  }
}

void Hub::tidy() {
  for (auto& subscription : std::exchange(failed_replays_, {})) replay(std::move(subscription));
  for (const auto& weak : std::exchange(failed_feeds_, {})) {
    if (const auto feed = weak.lock()) feed->catch_up();
  }
  sweeper_.trim();
}

void Hub::read(const EntityId& entity, const ReadStream& request, TakePage take_page) {
  port_.call(Call::to(entity, request, Mode::kRead),
             [take_page = std::move(take_page)](const Answer& answer) {
               take_page(answer.body.map(decode<StreamPage>));
             });
}

void Hub::replay(std::weak_ptr<Subscription> subscription) {
  replays_.push_back(std::move(subscription));
}

void Hub::replay_later(std::weak_ptr<Subscription> subscription) {
  failed_replays_.push_back(std::move(subscription));
}

void Hub::catch_up_later(std::weak_ptr<Feed> feed) { failed_feeds_.push_back(std::move(feed)); }

void Hub::start_replays() {
  for (; !replays_.empty() && replay_reads_ < kMaxReplayReads; replays_.pop_front()) {
    const auto subscription = replays_.front().lock();
    if (!subscription) continue;
    ++replay_reads_;
    read(subscription->feed().entity(), subscription->next_page(),
         [this, weak = replays_.front()](const Result<StreamPage>& page) {
           --replay_reads_;
           if (const auto still = weak.lock()) still->take_page(page);
         });
  }
}

Message& Hub::scratch(const Message& type) {
  std::unique_ptr<Message>& message = scratch_[&type];
  if (!message) message.reset(type.New());
  return *message;
}

}  // namespace odeon::bridge
