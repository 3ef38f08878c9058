#include "actors/bridge/feed.h"

#include <fmt/core.h>

#include "actors/bridge/bridge.pb.h"
#include "actors/bridge/client_metrics.h"
#include "actors/bridge/hub.h"
#include "actors/service/followers.h"
#include "actors/service/json_writer.h"
#include "config/log.h"

namespace odeon::bridge {
namespace {

constexpr uint32_t kPageEvents = 1000;

}  // namespace

Refusal out_of_range(uint64_t after, const StreamPage& page) {
  KeptRange range;
  range.set_first(page.first());
  range.set_last(page.last());
  return refuse(CONFLICT, "out_of_range",
                fmt::format("after is {}, and must be from {} to {}", after, page.first() - 1,
                            page.last()))
      .with(range)
      .value();
}

Feed::Feed(Hub& hub, const Topic& topic, EntityId entity)
    : hub_{hub},
      topic_{topic},
      entity_{std::move(entity)},
      name_{fmt::format("{}/{}", topic.stream, entity_.id())},
      json_prefix_{fmt::format(R"({{"topic":{},"seq":)", to_json(name_))},
      logs_{FrameLog{Protocol::kWebSocket, hub.outgoing().bytes},
            FrameLog{Protocol::kSse, hub.outgoing().bytes}},
      knows_head_{is_audience()} {}

Feed::~Feed() { hub_.forget(*this); }

void Feed::add(Subscription& subscription) {
  subscription.place_ = subscribers_.size();
  subscribers_.push_back(&subscription);
  ++subscriber_counts_[static_cast<size_t>(subscription.protocol())];
  if (topic_.is_counted) hub_.rewatch(entity_);
}

// A sweep runs from the back of the list, so the one that is moved has had its visit, or will.
void Feed::remove(Subscription& subscription) {
  subscribers_.back()->place_ = subscription.place_;
  subscribers_[subscription.place_] = subscribers_.back();
  subscribers_.pop_back();
  sweep_.remaining = std::min(sweep_.remaining, subscribers_.size());
  const auto protocol = static_cast<size_t>(subscription.protocol());
  if (--subscriber_counts_[protocol] == 0) logs_[protocol].clear();
  if (topic_.is_counted) hub_.rewatch(entity_);
}

void Feed::start_when_ready(const std::shared_ptr<Subscription>& subscription) {
  if (knows_head_) return subscription->start();
  waiting_.push_back(subscription);
  if (!is_catching_up_) catch_up();
}

void Feed::take(const Event& event) {
  if (event.type() == kFollowersChanged) return catch_up();
  // Counts are numbered by the owner's clock, and the next owner's may be behind.
  if (is_audience()) return append(event, std::max(event.seq(), last_ + 1));
  highest_seen_ = std::max(highest_seen_, event.seq());
  if (knows_head_ && event.seq() <= last_) return;
  if (knows_head_ && (is_current_value() || event.seq() == last_ + 1)) {
    return append(event, event.seq());
  }
  if (!is_catching_up_) catch_up();
}

void Feed::append(const Event& event, uint64_t seq) {
  last_ = seq;
  const std::string_view json = json_of(event);
  if (is_current_value()) current_json_ = json;
  for (size_t protocol = 0; protocol < kProtocols; ++protocol) {
    if (is_current_value()) logs_[protocol].clear();
    if (subscriber_counts_[protocol] > 0) logs_[protocol].append(seq, json);
  }
  hub_.sweeper().wake(*this);
}

void Feed::catch_up() {
  if (is_audience()) return;
  must_ask_again_ = is_catching_up_;  // The answer on its way may be from before the gap.
  if (std::exchange(is_catching_up_, true)) return;
  ReadStream request = page_after(last_);
  if (!knows_head_) request.set_limit(0);
  hub_.read(entity_, request, [weak = weak_from_this()](const Result<StreamPage>& page) {
    if (const auto feed = weak.lock()) feed->take_page(page);
  });
}

void Feed::take_page(const Result<StreamPage>& page) {
  is_catching_up_ = false;
  if (!page) return knows_head_ ? hub_.catch_up_later(weak_from_this()) : end_all(page.error());

  if (page->has_owner()) set_owner(page->owner());
  if (!is_current_value() && (!knows_head_ || page->first() > last_ + 1)) {
    if (knows_head_) end_all(out_of_range(last_, *page));
    last_ = page->last();
  }
  knows_head_ = true;
  for (const Event& event : page->events()) {
    if (event.seq() > last_) append(event, event.seq());
  }
  for (const auto& weak : std::exchange(waiting_, {})) {
    if (const auto subscription = weak.lock()) subscription->start();
  }
  if (must_ask_again_ || last_ < std::max(page->last(), highest_seen_)) catch_up();
}

bool Feed::lists_followers() const { return owner_ && owner_->starts_with(kListedFollowersMark); }

void Feed::set_owner(const std::string& owner) {
  if (std::exchange(owner_, owner) == owner || !knows_head_) return;
  for (Subscription* subscriber : subscribers_) subscriber->check_with_entity();
}

void Feed::end_all(const Refusal& cause) {
  waiting_.clear();
  while (!subscribers_.empty()) subscribers_.back()->end(cause);
}

bool Feed::trim() {
  std::array<uint64_t, kProtocols> oldest{UINT64_MAX, UINT64_MAX};
  for (const Subscription* subscriber : subscribers_) {
    if (subscriber->next() > last_ || !subscriber->is_live()) continue;
    if (!subscriber->wire().is_open()) continue;
    const auto protocol = static_cast<size_t>(subscriber->protocol());
    if (logs_[protocol].from(subscriber->next()).size() > hub_.lag_bytes()) {
      log::info("a subscriber to {} fell too far behind, and is disconnected", name_);
      kSlowClientsDropped.add();
      subscriber->wire().abort();
    } else {
      oldest[protocol] = std::min(oldest[protocol], subscriber->next());
    }
  }
  for (size_t protocol = 0; protocol < kProtocols; ++protocol) {
    logs_[protocol].drop_before(oldest[protocol]);
  }
  return !logs_[0].empty() || !logs_[1].empty();
}

ReadStream Feed::page_after(uint64_t seq) const {
  ReadStream request;
  request.set_stream(topic_.stream);
  request.set_after(seq);
  request.set_limit(kPageEvents);
  return request;
}

std::string_view Feed::json_of(const Event& event) {
  Message& data = hub_.scratch(*topic_.event_types.at(event.type()));
  decode_into(data, event.data());
  std::string& json = hub_.scratch_text();
  json = json_prefix_;
  append_json(json, is_audience() ? last_ : event.seq());
  json += R"(,"type":)";
  append_json(json, event.type());
  json += R"(,"data":)";
  append_json(json, data);
  json += '}';
  return json;
}

std::string Feed::current_frame(Protocol protocol) const {
  std::string frame;
  append_event_frame(frame, protocol, last_, current_json_);
  return frame;
}

}  // namespace odeon::bridge
