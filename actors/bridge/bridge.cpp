#include "actors/bridge/bridge.h"

#include <fmt/core.h>

#include <boost/asio/post.hpp>
#include <thread>

#include "actors/bridge/client_metrics.h"
#include "actors/bridge/listener.h"

namespace odeon::bridge {
namespace {

constexpr size_t kBurstSeconds = 5;

RateLimiter request_limiter(const Options& options, std::string_view from) {
  const size_t rate = options.requests_per_second;
  return {rate, std::chrono::seconds{1}, kBurstSeconds * rate,
          fmt::format("more than {} requests a second from this {}", rate, from)};
}

std::deque<Loop> make_loops(Shared& shared, runtime::Runtime& runtime) {
  std::deque<Loop> loops;
  while (loops.size() < shared.loops) loops.emplace_back(shared, runtime);
  return loops;
}

}  // namespace

class Bridge::Parts {
 public:
  Parts(const Options& options, const Api& api, const Authority& authority,
        runtime::Runtime& runtime, size_t count)
      : shared{options,
               api,
               authority,
               count,
               request_limiter(options, "user"),
               request_limiter(options, "address")},
        loops{make_loops(shared, runtime)},
        listener{shared, loops} {}

  Shared shared;
  std::deque<Loop> loops;
  Listener listener;
  std::vector<std::thread> threads;
  metrics::Sampler sampler{[this] { kConnections.set(shared.connections.load()); }};
};

Bridge::Bridge(const Options& options, const Api& api, const Authority& authority,
               runtime::Runtime& runtime, size_t threads)
    : parts_{std::make_unique<Parts>(options, api, authority, runtime, threads)} {}

Bridge::~Bridge() { stop(); }

void Bridge::start() {
  parts_->listener.start();
  for (Loop& loop : parts_->loops) {
    parts_->threads.emplace_back([&loop] {
      pthread_setname_np(pthread_self(), "odeon-bridge");
      loop.run();
    });
  }
}

void Bridge::stop() {
  if (parts_->threads.empty()) return;
  parts_->listener.stop();
  for (Loop& loop : parts_->loops) loop.stop();
  for (std::thread& thread : std::exchange(parts_->threads, {})) thread.join();
}

void Bridge::reload_certificate() {
  if (parts_->shared.certificate) parts_->shared.certificate->reload();
}

std::string Bridge::url() const { return parts_->listener.url(); }

std::future<Response> Bridge::run(InnerRequest request) {
  const auto promise = std::make_shared<std::promise<Response>>();
  std::future<Response> response = promise->get_future();
  Loop& loop = parts_->loops.front();
  post(loop.io(), [&loop, promise, request = std::move(request)] {
    const auto respond = [promise](Response given) { promise->set_value(std::move(given)); };
    auto admitted = Target::parse(request.target).and_then([&](Target target) {
      return loop.dispatcher().admit(request.method, std::move(target),
                                     std::make_shared<const Identity>(request.who), {},
                                     request.idempotency_key);
    });
    if (!admitted) return respond(problem(admitted.error()));
    loop.dispatcher().run(std::move(*admitted), request.body, respond);
  });
  return response;
}

}  // namespace odeon::bridge
