#include "config/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <mutex>

namespace odeon::metrics {
namespace {

struct Everything {
  prometheus::Registry registry;
  std::mutex samplers_mutex;
  std::list<std::function<void()>> samplers;
};

Everything& everything() {
  static Everything all;
  return all;
}

template <typename Builder>
auto& family(Builder builder, const char* name, const char* help) {
  return builder.Name(name).Help(help).Register(everything().registry);
}

std::vector<prometheus::MetricFamily> collect() {
  const std::lock_guard lock{everything().samplers_mutex};
  for (const auto& sample : everything().samplers) sample();
  return everything().registry.Collect();
}

}  // namespace

Counter::Counter(const char* name, const char* help, const Labels& labels)
    : counter_{&family(prometheus::BuildCounter(), name, help).Add(labels)} {}

void Counter::add(size_t amount) const { counter_->Increment(static_cast<double>(amount)); }

Gauge::Gauge(const char* name, const char* help, const Labels& labels)
    : gauge_{&family(prometheus::BuildGauge(), name, help).Add(labels)} {}

void Gauge::add(int change) const { gauge_->Increment(change); }

void Gauge::set_value(double value) const { gauge_->Set(value); }

Timing::Timing(const char* name, const char* help, const Labels& labels)
    : histogram_{&family(prometheus::BuildHistogram(), name, help)
                      .Add(labels, std::vector{0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1,
                                               0.25, 1.0, 5.0})} {}

void Timing::observe(Instant::duration time) const {
  histogram_->Observe(std::chrono::duration<double>{time}.count());
}

Sampler::Sampler(std::function<void()> sample) {
  Everything& all = everything();
  const std::lock_guard lock{all.samplers_mutex};
  place_ = all.samplers.insert(all.samplers.end(), std::move(sample));
}

Sampler::~Sampler() {
  const std::lock_guard lock{everything().samplers_mutex};
  everything().samplers.erase(place_);
}

std::string expose() { return prometheus::TextSerializer{}.Serialize(collect()); }

std::map<std::string, double> totals() {
  std::map<std::string, double> sums;
  for (const prometheus::MetricFamily& family : collect()) {
    for (const prometheus::ClientMetric& one : family.metric) {
      sums[family.name] += one.counter.value + one.gauge.value + one.histogram.sample_sum;
    }
  }
  return sums;
}

}  // namespace odeon::metrics
