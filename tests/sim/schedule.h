// Virtual time, the events that wait for it, and the one source of chance. A seed decides all.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <map>
#include <random>
#include <stdexcept>

#include "tests/support/machine.h"

namespace odeon::sim {

class Schedule {
 public:
  using Action = std::function<void()>;

  explicit Schedule(uint64_t seed, bool traces) : random_{seed}, traces_{traces} {}

  // Events at the same time run in the order in which they were added.
  void after(Duration delay, Action action) {
    events_.emplace(elapsed_ + delay, std::move(action));
  }

  void run_for(Duration time) {
    const Duration end = elapsed_ + time;
    while (!events_.empty() && events_.begin()->first <= end) {
      const auto event = events_.extract(events_.begin());
      move_to(event.key());
      event.mapped()();
    }
    move_to(end);
  }

  const runtime::Clock& clock() const { return clock_; }
  Duration elapsed() const { return elapsed_; }

  size_t below(size_t bound) { return random_() % bound; }
  bool chance(size_t percent) { return below(100) < percent; }
  Duration up_to(size_t millis) { return Duration{below(millis + 1)}; }

  template <typename... Args>
  void trace(fmt::format_string<Args...> format, Args&&... args) const {
    if (!traces_) return;
    fmt::print("{:6} {}\n", elapsed_.count(), fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  void move_to(Duration time) { clock_.advance(time - std::exchange(elapsed_, time)); }

  test::VirtualClock clock_;
  Duration elapsed_{};
  std::multimap<Duration, Action> events_;
  std::mt19937_64 random_;
  bool traces_;
};

// Ends the run if a guarantee does not hold.
template <typename... Args>
void require(bool holds, fmt::format_string<Args...> format, Args&&... args) {
  if (!holds) throw std::runtime_error{fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace odeon::sim
