#include "actors/bridge/loop.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>

#include "actors/bridge/client_metrics.h"
#include "actors/bridge/connection.h"
#include "config/log.h"

namespace odeon::bridge {

Loop::Loop(Shared& shared, runtime::Runtime& runtime)
    : shared_{shared},
      port_{runtime,
            [this](Delivery delivery) {
              post(io_, [this, delivery = std::move(delivery)]() mutable { take(delivery); });
            }},
      hub_{port_, outgoing_, shared.options.lag_bytes},
      dispatcher_{shared, port_, hub_.waiters()} {}

Loop::~Loop() {
  for (const auto& connection : connections_) connection->abort();
  hub_.waiters().stop();
  port_.give_up_on_calls_before(Instant::max());
  outgoing_.flush();
}

void Loop::run() {
  const auto keep_running = make_work_guard(io_);
  size_t handlers = kHandlersPerRound;
  while (!stop_by_ || (!connections_.empty() && now_ < *stop_by_)) {
    const Instant wake_at =
        std::min({hub_.sweeper().next_step(), hub_.waiters().next_deadline(), next_check_});
    if (outgoing_.unflushed.empty() && wake_at > now_) io_.run_one_until(wake_at);
    now_ = instant_now();
    while (handlers > 0 && io_.poll_one() > 0) --handlers;
    if (now_ >= next_check_) check_connections();
    hub_.waiters().wake_overdue(now_);

    handlers = std::clamp(kHandlersPerClient * outgoing_.unflushed.size(), kHandlersPerRound,
                          kMaxHandlersPerRound);
    outgoing_.flush();
    hub_.flush();
    port_.flush();
    hub_.sweeper().step();
    if (outgoing_.bytes > options().buffer_bytes / shared_.loops) shed_laggards();
  }
}

void Loop::stop() {
  post(io_, [this] {
    stop_by_ = instant_now() + kGrace;
    hub_.waiters().stop();
    for (const auto& connection : connections_) connection->on_stop();
  });
}

Loop::Connections::iterator Loop::add(std::shared_ptr<Connection> connection) {
  return connections_.insert(connections_.end(), std::move(connection));
}

void Loop::take(Delivery& delivery) {
  for (auto& [id, answer] : delivery.answers) port_.answer(id, std::move(answer));
  for (const auto& publication : delivery.publications) hub_.take(*publication);
  for (const ShardId shard : delivery.interrupted) hub_.interrupted(shard);
}

// One pass over all costs less than a timer for each, in memory and for each request.
void Loop::check_connections() {
  next_check_ = now_ + kCheckPeriod;
  const Time time = time_now();
  int slow = 0;
  for (const auto& connection : connections_) {
    slow += connection->is_blocked() ? 1 : 0;
    connection->check(now_, time);
  }
  kSlowClients.add(slow - std::exchange(slow_clients_, slow));
  port_.give_up_on_calls_before(now_ - RuntimePort::kPatience);
  hub_.tidy();
}

// Disconnects a quarter of those that are not taking their output, the longest stalled first.
void Loop::shed_laggards() {
  std::vector<Connection*> blocked;
  for (const auto& connection : connections_) {
    if (connection->is_blocked()) blocked.push_back(connection.get());
  }
  if (blocked.empty()) return;
  std::sort(blocked.begin(), blocked.end(),
            [](auto* a, auto* b) { return a->blocked_since() < b->blocked_since(); });
  blocked.resize((blocked.size() + 3) / 4);
  log::warn("memory.buffers is used up, so {} slow clients are disconnected", blocked.size());
  kSlowClientsDropped.add(blocked.size());
  for (Connection* connection : blocked) connection->abort();
  hub_.sweeper().trim();
}

}  // namespace odeon::bridge
