// One trial on one thread: connect, post, and check all that comes back. The videos must be empty.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "load/failure.h"
#include "load/latency.h"
#include "load/protocol.h"

namespace odeon::load {

struct Plan {
  std::vector<std::string> addresses;  // Each video's viewers, and the posters, take them in turn.
  uint64_t videos = 1;
  uint64_t viewers = 0;  // Of each video.
  uint64_t posters = 4;  // A video's posts all use one of them, which fixes their order.
  Seconds duration{3};

  // An open loop posts at this rate whatever the server does. With 0, connections are only held.
  double rate = 0;
  Seconds warm_up{0};  // Comes before `duration`. Its deliveries are checked, but not timed.
  Seconds p99_limit{0.2};
  bool cut_short = false;  // Stop as soon as the limit cannot be met.

  // A closed loop keeps this many posts unanswered, for `duration` or up to `max_posts`.
  uint64_t in_flight = 0;
  uint64_t max_posts = UINT64_MAX;
};

struct Outcome {
  Verdict verdict = Verdict::kPassed;
  std::string detail;
  Seconds elapsed{};
  uint64_t posted = 0;
  uint64_t acknowledged = 0;
  uint64_t delivered = 0;
  Percentiles delivery;
  Percentiles reply;
};

// `on_start` runs when all are connected, and `on_end` before any is closed.
void run_trial(const Plan& plan, const Protocol& protocol, const std::function<void()>& on_start,
               const std::function<void(const Outcome&)>& on_end);

}  // namespace odeon::load
