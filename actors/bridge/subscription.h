// One client's place in one topic.
//
// One that starts behind its feed replays from the entity, a page at a time, as fast as its socket
// takes them. Pages and live events leave the entity by one gate, so the page that reaches the head
// is followed by just the events after it. From then on it is a cursor into the feed's log.
#pragma once

#include <memory>

#include "actors/bridge/dispatcher.h"
#include "actors/bridge/frames.h"
#include "actors/bridge/wire.h"

namespace odeon::bridge {

class Feed;

class Subscription : public std::enable_shared_from_this<Subscription> {
 public:
  // The connection, which owns its subscriptions.
  class Listener {
   public:
    // Called before any event is written. The stream starts after seq `after`.
    virtual void on_accepted(Subscription& subscription, uint64_t after) = 0;
    // Called before or after on_accepted. The listener must let the subscription go.
    virtual void on_ended(Subscription& subscription, const Refusal& cause) = 0;

   protected:
    ~Listener() = default;
  };

  struct Wish {
    Protocol protocol;
    std::optional<uint64_t> after;
    Who who;
  };

  Subscription(std::shared_ptr<Feed> feed, Wire& wire, Listener& listener, Wish wish);
  Subscription(const Subscription&) = delete;
  Subscription& operator=(const Subscription&) = delete;
  ~Subscription();

  // For the connection

  // The listener may be called before this returns.
  void open();
  // The wire has drained.
  void resume();
  // Ends the subscription unless `who` may now have it.
  void reauthorize(Who who, Time now);
  const std::string& topic_name() const;
  // The JSON that tells an accepted subscriber why the server has ended it.
  std::string end_event(const Refusal& cause) const;
  bool is_accepted() const { return accepted_; }

  // For the feed, the hub and the sweeper

  // The feed knows the head of the stream.
  void start();
  void end(const Refusal& cause);
  ReadStream next_page() const;
  void take_page(const Result<StreamPage>& page);
  // What the feed's log has for this subscriber, if it can be sent now.
  std::string_view sendable();
  // A send of sendable() took `result` bytes, as from Wire::send().
  void sent(size_t offered, ssize_t result);

  Feed& feed() const { return *feed_; }
  Wire& wire() const { return wire_; }
  Protocol protocol() const { return protocol_; }
  bool is_live() const { return state_ == State::kLive; }
  uint64_t next() const { return next_; }

 private:
  friend class Feed;
  enum class State : uint8_t { kWaiting, kAwaitingPage, kSendingPage, kLive };

  Result<void> authorize(Time now) const;
  // If the entity lists its followers, asks it about this one, and ends or begins by its answer.
  // Returns whether it has asked.
  bool check_with_entity();
  void begin();
  void accept(uint64_t after);

  std::shared_ptr<Feed> feed_;
  Wire& wire_;
  Listener& listener_;
  Who who_;
  uint64_t next_ = 0;  // The first seq that has not been written. 0 is "from now on".
  size_t place_ = 0;   // In the feed's list.
  Protocol protocol_;
  State state_ = State::kWaiting;
  bool accepted_ = false;
  bool skipped_ = false;  // A sweep found the wire busy.
};

}  // namespace odeon::bridge
