// A histogram of latencies, to within 10 microseconds, that takes a run of events in constant time.
//
// A video's events are due at even steps, so those that arrive together have latencies one step
// apart. A step is a whole number of buckets, and a run is stored as a +1 where it begins and a -1
// where it ends. Summing at the stride of one step gives the counts back.
#pragma once

#include <cstdint>
#include <vector>

#include "load/schedule.h"

namespace odeon::load {

struct Percentiles {
  Seconds p50{};
  Seconds p99{};
  Seconds max{};
};

class Latencies {
 public:
  explicit Latencies(Seconds step);

  // Records `shortest`, `shortest + step` and so on: `count` values in all.
  void record(Seconds shortest, uint64_t count = 1);

  // Leaves all recorded so far out of the percentiles, but in the count.
  void forget_values();

  uint64_t count() const { return count_; }

  // Each is rounded up to the end of its bucket.
  Percentiles percentiles() const;

 private:
  size_t stride_;
  Seconds width_;
  std::vector<int64_t> singles_;
  std::vector<int64_t> run_edges_;
  uint64_t count_ = 0;
};

}  // namespace odeon::load
