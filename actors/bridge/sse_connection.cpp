// One topic as server-sent events.

#include <fmt/core.h>

#include "actors/bridge/protocols.h"

namespace odeon::bridge {
namespace {

constexpr Duration kKeepAlivePeriod = std::chrono::seconds{15};

class SseConnection : public Connection, private Subscription::Listener {
 public:
  SseConnection(Loop& loop, Line line, HttpManner manner)
      : Connection{loop, std::move(line)}, manner_{std::move(manner)} {
    manner_.keep_alive = false;
  }

  void open(const TopicName& topic, Subscription::Wish wish) {
    who_ = wish.who;
    tells_start_ = !wish.after && topic.topic->delivery == Topic::Delivery::kEveryEvent;
    subscription_ = loop_.hub().subscribe(topic, *this, *this, std::move(wish));
    discard_input();
    subscription_->open();
    if (loop_.is_stopping()) on_stop();
  }

  void on_stop() override {
    if (subscription_ && !subscription_->is_accepted()) {
      write(format_response(problem(unavailable().value()), manner_));
    }
    finish();
  }

 private:
  void on_accepted(Subscription& /*subscription*/, uint64_t after) override {
    write(format_event_stream_head(manner_));
    // An id with no data is no event, but a browser resumes from it.
    if (tells_start_) write(fmt::format("id: {}\n\n", after));
    keep_alive_at_ = loop_.now() + kKeepAlivePeriod;
  }

  void on_ended(Subscription& subscription, const Refusal& cause) override {
    write(subscription.is_accepted() ? fmt::format("data: {}\n\n", subscription.end_event(cause))
                                     : format_response(problem(cause), manner_));
    subscription_.reset();
    finish();
  }

  void on_drained() override { subscription_->resume(); }

  void on_check(Instant now, Time time) override {
    if (now >= keep_alive_at_) {
      keep_alive_at_ = now + kKeepAlivePeriod;
      write(": keep-alive\n\n");
    }
    const auto stands = loop_.dispatcher().authenticator().check_not_revoked(who_.get());
    if (!stands) return subscription_->end(stands.error());
    if (who_ && who_->expires_at <= time) subscription_->reauthorize(who_, time);
  }

  void on_end() override { subscription_.reset(); }

  HttpManner manner_;
  Who who_;
  bool tells_start_ = false;
  Instant keep_alive_at_ = Instant::max();
  std::shared_ptr<Subscription> subscription_;  // There is one for as long as the wire is open.
};

}  // namespace

void serve_sse(Loop& loop, Line line, const TopicName& topic, Subscription::Wish wish,
               HttpManner manner) {
  Connection::make<SseConnection>(loop, std::move(line), std::move(manner))
      ->open(topic, std::move(wish));
}

}  // namespace odeon::bridge
