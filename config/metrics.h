// The node's figures for Prometheus. Each is made once, is cheap to change, and is safe from any
// thread. Making the same one again gives the same figure.
//
// A label's values must come from the program, never from a client.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <string>

#include "config/units.h"

namespace prometheus {
class Counter;
class Gauge;
class Histogram;
}  // namespace prometheus

namespace odeon::metrics {

using Labels = std::map<std::string, std::string>;

class Counter {
 public:
  Counter(const char* name, const char* help, const Labels& labels = {});
  void add(size_t amount = 1) const;

 private:
  prometheus::Counter* counter_;
};

class Gauge {
 public:
  Gauge(const char* name, const char* help, const Labels& labels = {});

  template <typename Amount>
  void set(Amount amount) const {
    set_value(static_cast<double>(amount));
  }

  void add(int change) const;

 private:
  void set_value(double value) const;

  prometheus::Gauge* gauge_;
};

// A histogram of seconds.
class Timing {
 public:
  Timing(const char* name, const char* help, const Labels& labels = {});
  void observe(Instant::duration time) const;

 private:
  prometheus::Histogram* histogram_;
};

// For as long as it lasts, `sample` runs before the figures are read, to set gauges. It may block.
class Sampler {
 public:
  explicit Sampler(std::function<void()> sample);
  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;
  ~Sampler();

 private:
  std::list<std::function<void()>>::iterator place_;
};

// In Prometheus's text format.
std::string expose();
// By name, summed over all labels. That of a Timing is its seconds.
std::map<std::string, double> totals();

}  // namespace odeon::metrics
