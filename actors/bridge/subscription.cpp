#include "actors/bridge/subscription.h"

#include <fmt/core.h>

#include "actors/bridge/client_metrics.h"
#include "actors/bridge/feed.h"
#include "actors/bridge/hub.h"
#include "actors/service/followers.h"
#include "actors/service/json_writer.h"

namespace odeon::bridge {

Subscription::Subscription(std::shared_ptr<Feed> feed, Wire& wire, Listener& listener, Wish wish)
    : feed_{std::move(feed)},
      wire_{wire},
      listener_{listener},
      who_{std::move(wish.who)},
      next_{wish.after ? *wish.after + 1 : 0},
      protocol_{wish.protocol} {
  feed_->add(*this);
  kSubscriptions.add(1);
}

Subscription::~Subscription() {
  feed_->remove(*this);
  kSubscriptions.add(-1);
}

const std::string& Subscription::topic_name() const { return feed_->name(); }

std::string Subscription::end_event(const Refusal& cause) const {
  return fmt::format(R"({{"topic":{},"type":"end","data":{}}})", to_json(topic_name()),
                     problem(cause).body);
}

void Subscription::open() { feed_->start_when_ready(shared_from_this()); }

void Subscription::start() {
  if (const auto allowed = authorize(time_now()); !allowed) return end(allowed.error());
  if (!check_with_entity()) begin();
}

bool Subscription::check_with_entity() {
  if (!feed_->lists_followers() || (who_ && who_->has_role(kAdmin))) return false;
  CheckFollower check;
  if (who_) check.set_user(who_->user);
  feed_->hub().ask(feed_->entity(), check, [weak = weak_from_this()](const Answer& answer) {
    const auto self = weak.lock();
    if (self && !answer.body) return self->end(answer.body.error());
    if (self && self->state_ == State::kWaiting) self->begin();
  });
  return true;
}

void Subscription::begin() {
  if (feed_->is_current_value()) {
    accept(0);
    if (feed_->last() > 0) wire_.write(feed_->current_frame(protocol_));
    next_ = feed_->last() + 1;
    state_ = State::kLive;
  } else if (next_ == 0 || next_ == feed_->last() + 1) {
    accept(feed_->last());
    state_ = State::kLive;
  } else {
    // The entity must judge a seq beyond the feed's too: its event may be on the way here.
    state_ = State::kAwaitingPage;
    feed_->hub().replay(shared_from_this());
  }
}

void Subscription::accept(uint64_t after) {
  next_ = after + 1;
  accepted_ = true;
  listener_.on_accepted(*this, after);
}

void Subscription::end(const Refusal& cause) {
  const auto self = shared_from_this();
  listener_.on_ended(*this, cause);
}

Result<void> Subscription::authorize(Time now) const {
  auto allowed = feed_->topic().access.check(who_.get(), feed_->entity().id(), now);
  if (feed_->lists_followers()) return who_ && who_->expires_at <= now ? token_expired() : allowed;
  const auto& owner = feed_->owner();
  if (!allowed || !owner || (who_ && (who_->user == owner || who_->has_role(kAdmin)))) {
    return allowed;
  }
  return not_found("there is no such topic");
}

void Subscription::reauthorize(Who who, Time now) {
  const bool is_another = who != who_;
  who_ = std::move(who);
  if (const auto allowed = authorize(now); !allowed) return end(allowed.error());
  if (is_another) check_with_entity();
}

ReadStream Subscription::next_page() const { return feed_->page_after(next_ - 1); }

void Subscription::take_page(const Result<StreamPage>& page) {
  if (!page && accepted_) return feed_->hub().replay_later(shared_from_this());
  if (!page) return end(page.error());

  const bool wants_all_that_is_kept = !accepted_ && next_ == 1;
  if (wants_all_that_is_kept) next_ = page->first();
  if (next_ < page->first() || next_ > page->last() + 1) return end(out_of_range(next_ - 1, *page));
  if (!accepted_) accept(next_ - 1);

  std::string frames;
  for (const Event& event : page->events()) {
    append_event_frame(frames, protocol_, event.seq(), feed_->json_of(event));
    next_ = event.seq() + 1;
  }
  wire_.write(frames);
  kEventsSent.add(page->events_size());
  // The feed's log may hold text that has been deleted since, so a replay never reads from it.
  state_ = next_ > feed_->last() ? State::kLive : State::kSendingPage;
}

void Subscription::resume() {
  if (state_ == State::kSendingPage) {
    state_ = State::kAwaitingPage;
    feed_->hub().replay(shared_from_this());
  } else if (std::exchange(skipped_, false)) {
    feed_->hub().sweeper().catch_up(shared_from_this());
  }
}

std::string_view Subscription::sendable() {
  if (!is_live()) return {};
  const std::string_view frames = feed_->log(protocol_).from(next_);
  if (frames.empty() || wire_.is_clear()) return frames;
  skipped_ = true;
  return {};
}

void Subscription::sent(size_t offered, ssize_t result) {
  const FrameLog& log = feed_->log(protocol_);
  if (result < 0) return wire_.abort();
  const bool is_whole = static_cast<size_t>(result) == offered;
  const FrameLog::Cut cut = is_whole ? FrameLog::Cut{{}, log.end()} : log.cut(offered - result);
  kEventsSent.add(feed_->is_current_value() ? 1 : cut.next - next_);
  next_ = cut.next;
  if (is_whole) return;
  skipped_ = true;
  wire_.block(cut.rest);
}

}  // namespace odeon::bridge
