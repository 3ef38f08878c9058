#include <fmt/core.h>

#include <csignal>

#include "actors/bridge/bridge.h"
#include "actors/bridge/core_routes.h"
#include "config/log.h"
#include "program/commands.h"
#include "program/demo.h"
#include "runtime/client.h"
#include "runtime/standalone.h"

namespace odeon::program {
namespace {

// Must come before any thread starts, so that all inherit the mask and only sigwait() hears.
sigset_t hold_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // Both then come back as errors of the write that caused them.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return signals;
}

std::vector<Service*> running(const Setup& setup, const Services& services) {
  std::vector<Service*> named;
  for (const auto& service : services) {
    if (std::count(setup.services.begin(), setup.services.end(), service->name()) > 0) {
      named.push_back(service.get());
    }
  }
  if (named.empty()) {
    throw config::Error{"name the services to run, as in --set services=live, or try --demo"};
  }
  return named;
}

class NodeBackstage : public Backstage {
 public:
  NodeBackstage(const Setup& setup, runtime::Runtime& runtime) : setup_{setup}, client_{runtime} {}

  std::future<Answer> call(Call call) override { return client_.call(std::move(call)); }
  void watch(const EntityId& entity, std::function<void()> stir) override {
    client_.watch(entity, std::move(stir));
  }
  std::string node_name() const override { return "local"; }
  bool has_role(std::string_view /*role*/) const override { return true; }
  std::filesystem::path data_directory() const override { return setup_.data; }

 private:
  const Setup& setup_;
  runtime::Client client_;
};

// Stops what has been started, the last first, after an error too.
class Stops {
 public:
  ~Stops() {
    for (; !stops_.empty(); stops_.pop_back()) stops_.back()();
  }

  void add(std::function<void()> stop) { stops_.push_back(std::move(stop)); }

 private:
  std::vector<std::function<void()>> stops_;
};

}  // namespace

void serve(const Setup& setup, const Services& services) {
  const sigset_t signals = hold_signals();
  const std::vector<Service*> named = running(setup, services);
  const storage::DataDirectory directory = setup.directory();
  directory.claim();
  if (setup.demo) claim_for_demo(directory);
  const bridge::Tokens tokens{setup.secret_or_new()};
  const auto store = storage::open_rocks_store(directory.database(), setup.store);

  Kinds kinds;
  for (const auto& service : services) service->declare(kinds);
  runtime::Runtime runtime{kinds, *store, {setup.threads, setup.limits}};

  Api api;
  bridge::declare_core_routes(api, setup.bridge, tokens, setup.services,
                              [&runtime] { return runtime.ready(); });
  for (Service* service : named) service->declare(api);
  bridge::Bridge bridge{setup.bridge, api, tokens, runtime, setup.threads};
  NodeBackstage backstage{setup, runtime};

  Stops stops;
  runtime.start([](const auto& world) { return std::make_unique<runtime::Standalone>(world); });
  stops.add([&] { runtime.stop(); });
  for (Service* service : named) {
    service->start(backstage);
    stops.add([service] { service->stop(); });
  }
  if (setup.demo) {
    for (const Service* service : named) fill_demo(directory, *service, backstage);
    fmt::print("Sign in as an admin: {}\n", admin_link(bridge.url(), tokens));
  }
  bridge.start();
  stops.add([&] { bridge.stop(); });
  fmt::print("Odeon is ready at {}\n", bridge.url());
  std::fflush(stdout);

  int signal = 0;
  sigwait(&signals, &signal);
  log::info("stopping");
}

}  // namespace odeon::program
