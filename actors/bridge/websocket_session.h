// What the messages on /ws mean: signing in, requests and subscriptions. It knows no framing but
// that of its own replies.
#pragma once

#include "actors/bridge/hub.h"

namespace boost::json {
class object;
}

namespace odeon::bridge {

class WebSocketSession : private Subscription::Listener {
 public:
  // Past either, the client is not read until it has taken some answers.
  static constexpr size_t kMaxLoad = 1024;
  static constexpr size_t kMaxBacklogBytes = 256 * kKiB;
  // A write is a load of 1. A read counts for more, as its answer may be large.
  static constexpr size_t kLoadOfRead = 16;

  // While its loop has this many calls out, a client may have only a few requests. To refuse a
  // request costs nearly as much as to answer it, and to leave it unread costs nothing.
  static constexpr size_t kBusyCalls = 4096;
  static constexpr size_t kMaxRequestsWhenBusy = 32;

  struct Surroundings {
    Dispatcher& dispatcher;
    Hub& hub;
    const RuntimePort& port;
    size_t max_subscriptions;
  };

  // `wire` owns the session.
  WebSocketSession(Wire& wire, Surroundings surroundings, Who who, std::string address);
  virtual ~WebSocketSession() = default;

  void take(std::string_view text);
  void on_drained();
  void on_check(Time now);
  void unsubscribe_all() { subscribed_.clear(); }

  bool wants_more() const;
  bool owes_answers() const { return requests_ > 0; }
  bool is_revoked() const {
    return !around_.dispatcher.authenticator().check_not_revoked(who_.get());
  }

 private:
  struct Subscribed {
    std::shared_ptr<Subscription> subscription;
    std::string request_id;  // Like every id here, as JSON.
  };

  Result<void> carry_out(const std::string& id, const boost::json::object& message);
  Result<void> request(const std::string& id, const boost::json::object& message);
  Result<void> sign_in(const std::string& id, std::string_view token);
  Result<void> subscribe(const std::string& id, std::string_view name,
                         const boost::json::value* after);
  Result<void> unsubscribe(const std::string& id, std::string_view name);
  void reauthorize(Time now);

  void on_accepted(Subscription& subscription, uint64_t after) override;
  void on_ended(Subscription& subscription, const Refusal& cause) override;

  std::vector<Subscribed>::iterator find(std::string_view topic_name);
  void reply(std::string_view id, const Response& response);

  Wire& wire_;
  Surroundings around_;
  Who who_;
  std::string address_;
  std::vector<Subscribed> subscribed_;
  uint32_t requests_ = 0;  // That have no answer yet.
  uint32_t load_ = 0;
};

}  // namespace odeon::bridge
