// Sends new events to subscribers, a few hundred at a time, between the loop's other work.
//
// A send costs about the same for one event as for ten, so a topic that took long to sweep rests
// before its next sweep, and its events gather. A quiet or small topic gets no delay.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "actors/bridge/feed.h"

namespace odeon::bridge {

class Sweeper {
 public:
  static constexpr size_t kSendsPerStep = 256;
  static constexpr size_t kBytesPerStep = 4 * kMiB;
  static constexpr int kRestPerCost = 4;
  static constexpr Duration kShortestRest{1};
  static constexpr Duration kLongestRest{25};

  // The feed's logs have grown.
  void wake(Feed& feed);
  // For a subscriber that a sweep had to pass over.
  void catch_up(std::weak_ptr<Subscription> subscription);

  void step();
  // When step() next has work. In the past if it has some now.
  Instant next_step() const;
  // Trims the logs that were left with subscribers behind, who may since have caught up or gone.
  void trim();
  // Lets go of every feed.
  void clear();

 private:
  bool has_budget() const { return sends_ < kSendsPerStep && bytes_ < kBytesPerStep; }
  void end(std::shared_ptr<Feed> feed, Instant now);
  void send(Subscription& subscription);

  std::deque<std::shared_ptr<Feed>> sweeping_;
  std::multimap<Instant, std::shared_ptr<Feed>> resting_;
  std::deque<std::weak_ptr<Subscription>> stragglers_;
  std::unordered_map<const Feed*, std::weak_ptr<Feed>> untrimmed_;
  size_t sends_ = 0;
  size_t bytes_ = 0;
};

}  // namespace odeon::bridge
