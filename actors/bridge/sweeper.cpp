#include "actors/bridge/sweeper.h"

namespace odeon::bridge {
namespace {

// A sweep that takes this long has let enough events gather, and a rest would only delay them.
constexpr Duration kLongestCycle{50};

}  // namespace

void Sweeper::wake(Feed& feed) {
  Feed::Sweep& sweep = feed.sweep();
  sweep.has_news = true;
  if (std::exchange(sweep.is_due, true)) return;
  if (sweep.rested_at == Instant{}) return sweeping_.push_back(feed.shared_from_this());
  resting_.emplace(sweep.rested_at, feed.shared_from_this());
}

void Sweeper::catch_up(std::weak_ptr<Subscription> subscription) {
  stragglers_.push_back(std::move(subscription));
}

void Sweeper::step() {
  sends_ = bytes_ = 0;
  // Half of a step at most, so that neither stragglers nor sweeps starve the other.
  for (; !stragglers_.empty() && sends_ < kSendsPerStep / 2 && bytes_ < kBytesPerStep / 2;
       stragglers_.pop_front()) {
    if (const auto subscription = stragglers_.front().lock()) send(*subscription);
  }

  Instant now = instant_now();
  while (!resting_.empty() && resting_.begin()->first <= now) {
    sweeping_.push_back(std::move(resting_.extract(resting_.begin()).mapped()));
  }
  while (!sweeping_.empty() && has_budget()) {
    std::shared_ptr<Feed> feed = std::move(sweeping_.front());
    sweeping_.pop_front();
    Feed::Sweep& sweep = feed->sweep();
    if (sweep.remaining == 0) sweep = {.is_due = true, .remaining = feed->subscribers().size()};
    while (sweep.remaining > 0 && has_budget()) send(*feed->subscribers()[--sweep.remaining]);

    const Instant began = std::exchange(now, instant_now());
    sweep.cost += now - began;
    sweep.remaining > 0 ? sweeping_.push_back(std::move(feed)) : end(std::move(feed), now);
  }
}

void Sweeper::end(std::shared_ptr<Feed> feed, Instant now) {
  Feed::Sweep& sweep = feed->sweep();
  const auto rest = std::min<Instant::duration>(
      {kRestPerCost * sweep.cost, kLongestRest, kLongestCycle - sweep.cost});
  if (rest >= kShortestRest) sweep.rested_at = now + rest;
  if (feed->trim()) untrimmed_[feed.get()] = feed;
  sweep.is_due = false;
  if (sweep.has_news) wake(*feed);
}

void Sweeper::send(Subscription& subscription) {
  const std::string_view frames = subscription.sendable();
  if (frames.empty()) return;
  const ssize_t sent = subscription.wire().send(frames);
  subscription.sent(frames.size(), sent);
  ++sends_;
  bytes_ += std::max<ssize_t>(sent, 0);
}

Instant Sweeper::next_step() const {
  if (!sweeping_.empty() || !stragglers_.empty()) return {};
  return resting_.empty() ? Instant::max() : resting_.begin()->first;
}

void Sweeper::trim() {
  std::erase_if(untrimmed_, [](const auto& entry) {
    const auto feed = entry.second.lock();
    return !feed || !feed->trim();
  });
}

void Sweeper::clear() {
  sweeping_.clear();
  resting_.clear();
}

}  // namespace odeon::bridge
