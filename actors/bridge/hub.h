// The topics of one loop. It tells the runtime which entities the loop watches, hands their events
// to their feeds, and fetches the pages that replays need.
#pragma once

#include <unordered_set>

#include "actors/bridge/runtime_port.h"
#include "actors/bridge/sweeper.h"
#include "actors/bridge/waiters.h"

namespace odeon::bridge {

class Hub {
 public:
  // When thousands reconnect at once, this bounds both the entities' load and the pages in memory.
  static constexpr size_t kMaxReplayReads = 128;

  using TakePage = std::function<void(const Result<StreamPage>&)>;

  Hub(RuntimePort& port, Outgoing& outgoing, size_t lag_bytes)
      : port_{port}, outgoing_{outgoing}, lag_bytes_{lag_bytes} {}
  Hub(const Hub&) = delete;
  Hub& operator=(const Hub&) = delete;
  ~Hub() { sweeper_.clear(); }

  // The caller keeps the subscription, and then opens it.
  std::shared_ptr<Subscription> subscribe(const TopicName& name, Wire& wire,
                                          Subscription::Listener& listener,
                                          Subscription::Wish wish);

  void take(const Publication& publication);
  void interrupted(ShardId shard);
  // Must come before the port's flush, so that a feed watches before it reads.
  void flush();
  // Tries again what has failed, and frees what is no longer needed.
  void tidy();

  // For feeds and subscriptions

  void read(const EntityId& entity, const ReadStream& request, TakePage take_page);
  void ask(const EntityId& entity, const Message& read, std::function<void(Answer)> done) {
    port_.call(Call::to(entity, read, Mode::kRead), std::move(done));
  }
  void replay(std::weak_ptr<Subscription> subscription);
  void replay_later(std::weak_ptr<Subscription> subscription);
  void catch_up_later(std::weak_ptr<Feed> feed);
  void rewatch(const EntityId& entity) { changed_.insert(entity); }
  void forget(const Feed& feed);

  // Memory to decode and encode one event in.
  Message& scratch(const Message& type);
  std::string& scratch_text() { return scratch_text_; }

  Waiters& waiters() { return waiters_; }
  Sweeper& sweeper() { return sweeper_; }
  Outgoing& outgoing() { return outgoing_; }
  size_t lag_bytes() const { return lag_bytes_; }

 private:
  void start_replays();

  RuntimePort& port_;
  Outgoing& outgoing_;
  size_t lag_bytes_;

  std::unordered_map<EntityId, std::vector<Feed*>, EntityId::Hash> feeds_;
  std::unordered_set<EntityId, EntityId::Hash> changed_;
  std::deque<std::weak_ptr<Subscription>> replays_;
  size_t replay_reads_ = 0;
  std::vector<std::weak_ptr<Subscription>> failed_replays_;
  std::vector<std::weak_ptr<Feed>> failed_feeds_;
  std::map<const Message*, std::unique_ptr<Message>> scratch_;
  std::string scratch_text_;
  Waiters waiters_{*this};
  Sweeper sweeper_;
};

}  // namespace odeon::bridge
