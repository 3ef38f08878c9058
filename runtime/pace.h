#pragma once

#include "config/units.h"

namespace odeon::runtime {

// How often something has happened in the last 10 to 20 seconds.
class Pace {
 public:
  void count(Instant now) {
    turn_to(now);
    ++recent_;
  }

  double per_second(Instant now) const {
    Pace pace = *this;
    pace.turn_to(now);
    const std::chrono::duration<double> span = kWindow + now.time_since_epoch() % kWindow;
    return (pace.earlier_ + pace.recent_) / span.count();
  }

 private:
  static constexpr Duration kWindow = std::chrono::seconds{10};

  void turn_to(Instant now) {
    const int64_t window = now.time_since_epoch() / kWindow;
    if (window == window_) return;
    earlier_ = window == window_ + 1 ? recent_ : 0;
    recent_ = 0;
    window_ = window;
  }

  int64_t window_ = 0;
  uint32_t recent_ = 0;
  uint32_t earlier_ = 0;
};

}  // namespace odeon::runtime
