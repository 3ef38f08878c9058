#include "actors/bridge/request_metrics.h"

#include <unordered_map>

#include "config/metrics.h"

namespace odeon::bridge {
namespace {

class RouteFigures {
 public:
  explicit RouteFigures(const Route* route)
      : name_{route != nullptr ? route->name : "none"},
        time_{"odeon_request_seconds", "From a whole request to its answer", {{"route", name_}}} {}

  void count(int status) {
    auto counter = counters_.find(status);
    if (counter == counters_.end()) {
      const metrics::Counter made{"odeon_requests_total",
                                  "Requests over HTTP and the WebSocket",
                                  {{"route", name_}, {"status", std::to_string(status)}}};
      counter = counters_.emplace(status, made).first;
    }
    counter->second.add();
  }

  void time(Instant::duration taken) const { time_.observe(taken); }

 private:
  std::string name_;
  metrics::Timing time_;
  std::map<int, metrics::Counter> counters_;
};

RouteFigures& figures_of(const Route* route) {
  thread_local std::unordered_map<const Route*, RouteFigures> all;
  return all.try_emplace(route, route).first->second;
}

}  // namespace

void count_refusal(const Route* route, const Refusal& refusal) {
  figures_of(route).count(refusal.status());
}

std::function<void(Response)> measured(const Route& route, std::function<void(Response)> respond) {
  return [&route, began = instant_now(), respond = std::move(respond)](Response response) {
    RouteFigures& figures = figures_of(&route);
    figures.count(response.status);
    figures.time(instant_now() - began);
    respond(std::move(response));
  };
}

}  // namespace odeon::bridge
