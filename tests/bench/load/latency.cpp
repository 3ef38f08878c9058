#include "load/latency.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace odeon::load {
namespace {

constexpr Seconds kWidestBucket{10e-6};

void add(std::vector<int64_t>& buckets, size_t index, int64_t amount) {
  if (index >= buckets.size()) buckets.resize(index + 1);
  buckets[index] += amount;
}

}  // namespace

Latencies::Latencies(Seconds step)
    : stride_(static_cast<size_t>(std::ceil(step / kWidestBucket))), width_(step / stride_) {}

void Latencies::record(Seconds shortest, uint64_t count) {
  const auto first = static_cast<size_t>(std::max(0.0, shortest / width_));
  if (count == 1) {
    add(singles_, first, 1);
  } else {
    add(run_edges_, first, 1);
    add(run_edges_, first + count * stride_, -1);
  }
  count_ += count;
}

void Latencies::forget_values() {
  singles_.clear();
  run_edges_.clear();
}

Percentiles Latencies::percentiles() const {
  std::vector<int64_t> counts = run_edges_;
  for (size_t i = stride_; i < counts.size(); ++i) counts[i] += counts[i - stride_];
  for (size_t i = 0; i < singles_.size(); ++i) add(counts, i, singles_[i]);

  const int64_t total = std::reduce(counts.begin(), counts.end());
  const auto at_percent = [&](int64_t percent) {
    size_t buckets = 0;
    for (int64_t seen = 0; seen * 100 < total * percent; ++buckets) seen += counts[buckets];
    return Seconds(width_ * buckets);
  };
  return {at_percent(50), at_percent(99), at_percent(100)};
}

}  // namespace odeon::load
