// One topic on one loop: its subscribers, and the logs that they share. It lasts as long as they
// do.
//
// It takes events in order and with no gap. When it sees one, or is told that there may be one, it
// reads what it lacks from the entity, once for all of its subscribers.
#pragma once

#include <array>

#include "actors/bridge/frame_log.h"
#include "actors/bridge/subscription.h"

namespace odeon::bridge {

class Hub;

class Feed : public std::enable_shared_from_this<Feed> {
 public:
  // The sweeper's notes on a feed.
  struct Sweep {
    bool is_due = false;    // It is in the sweeper's hands.
    bool has_news = false;  // Events came after the present sweep began.
    size_t remaining = 0;   // The subscribers before this place are still to be visited.
    Instant::duration cost{};
    Instant rested_at;
  };

  Feed(Hub& hub, const Topic& topic, EntityId entity);
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  ~Feed();

  void add(Subscription& subscription);
  void remove(Subscription& subscription);
  void start_when_ready(const std::shared_ptr<Subscription>& subscription);

  void take(const Event& event);
  // Asks the entity for all that follows last().
  void catch_up();
  // Forgets what every subscriber has, and disconnects those that are too far behind. Returns
  // whether any is behind.
  bool trim();

  ReadStream page_after(uint64_t seq) const;
  // Valid until the next call.
  std::string_view json_of(const Event& event);
  std::string current_frame(Protocol protocol) const;

  Hub& hub() const { return hub_; }
  const Topic& topic() const { return topic_; }
  const EntityId& entity() const { return entity_; }
  const std::string& name() const { return name_; }
  const std::optional<std::string>& owner() const { return owner_; }
  // See actors/service/followers.h.
  bool lists_followers() const;
  bool is_current_value() const { return topic_.delivery == Topic::Delivery::kCurrentValue; }
  bool is_audience() const { return topic_.stream == kAudienceStream; }
  uint64_t last() const { return last_; }
  const FrameLog& log(Protocol protocol) const { return logs_[static_cast<size_t>(protocol)]; }
  const std::vector<Subscription*>& subscribers() const { return subscribers_; }
  Sweep& sweep() { return sweep_; }

 private:
  void take_page(const Result<StreamPage>& page);
  void append(const Event& event, uint64_t seq);
  void set_owner(const std::string& owner);
  void end_all(const Refusal& cause);

  Hub& hub_;
  const Topic& topic_;
  EntityId entity_;
  std::string name_;
  std::string json_prefix_;
  std::optional<std::string> owner_;

  std::vector<Subscription*> subscribers_;
  std::vector<std::weak_ptr<Subscription>> waiting_;  // For the head to be known.
  std::array<size_t, kProtocols> subscriber_counts_{};
  std::array<FrameLog, kProtocols> logs_;
  std::string current_json_;

  bool knows_head_;
  bool is_catching_up_ = false;
  bool must_ask_again_ = false;
  uint64_t last_ = 0;
  uint64_t highest_seen_ = 0;
  Sweep sweep_;
};

Refusal out_of_range(uint64_t after, const StreamPage& page);

}  // namespace odeon::bridge
