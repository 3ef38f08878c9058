#include <fmt/core.h>

#include "actors/bridge/bridge.h"
#include "actors/bridge/core_routes.h"
#include "actors/bridge/warden_follower.h"
#include "actors/service/secrets.h"
#include "cluster/io/live_member.h"
#include "config/log.h"
#include "program/commands.h"
#include "program/demo.h"
#include "program/operating.h"
#include "program/stop_signal.h"
#include "runtime/client.h"
#include "runtime/standalone.h"

namespace odeon::program {
namespace {

constexpr Duration kJoinPause{200};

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
  NodeBackstage(const Setup& setup, runtime::Runtime& runtime,
                const std::optional<cluster::LiveMember>& member)
      : setup_{setup}, member_{member}, client_{runtime} {}

  std::future<Answer> call(Call call) override { return client_.call(std::move(call)); }
  void watch(const EntityId& entity, std::function<void()> stir) override {
    client_.watch(entity, std::move(stir));
  }
  std::string node_name() const override {
    return setup_.cluster.is_clustered() ? setup_.cluster.node : cluster::kLoneNode;
  }
  bool has_role(std::string_view role) const override { return setup_.cluster.has_role(role); }
  std::vector<std::string> nodes_with_role(std::string_view role) const override {
    if (!member_) return has_role(role) ? std::vector{node_name()} : std::vector<std::string>{};
    const auto roster = member_->ask([](const cluster::Member& member) { return member.roster(); });
    std::vector<std::string> names;
    for (const cluster::NodeInfo& node : roster.nodes()) {
      if (!node.removed() && cluster::has_role(node, role)) names.push_back(node.name());
    }
    return names;
  }
  std::filesystem::path data_directory() const override { return setup_.data; }

 private:
  const Setup& setup_;
  const std::optional<cluster::LiveMember>& member_;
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

cluster::Proofs proofs_of(const std::string& secret) {
  constexpr std::string_view kPurpose = "odeon cluster";
  cluster::Proofs proofs{keyed_hash(secret, kPurpose)};
  if (const auto old = Setup::old_secret()) proofs.old_secret = keyed_hash(*old, kPurpose);
  return proofs;
}

runtime::Runtime::Options runtime_options(const Setup& setup) {
  return {setup.threads, setup.limits, [&setup](caf::actor_system_config& config) {
            if (setup.cluster.is_clustered()) cluster::Links::configure(setup.cluster, config);
          }};
}

void declare_services(const Setup& setup, const std::vector<Service*>& named, Api& api) {
  Api unserved;  // A service is set up in the same way on a node that takes no clients.
  for (Service* service : named) {
    api.section(service->name());
    service->declare(setup.cluster.has_role("edge") ? api : unserved);
  }
}

void serve_until_stopped(const Setup& setup, bridge::Bridge& bridge, bridge::Authority& authority,
                         StopSignal& stop) {
  if (setup.demo) {
    fmt::print("Sign in as an admin: {}\n", admin_link(bridge.url(), authority.tokens()));
  }
  fmt::print("Odeon is ready at {}\n", bridge.url());
  std::fflush(stdout);
  const auto reload = [&] {
    bridge.reload_certificate();
    authority.reload();
  };
  while (!stop.wait(std::chrono::hours{1}, reload)) continue;
  log::info("stopping");
}

}  // namespace

Kinds all_kinds(const Services& services) {
  Kinds kinds;
  bridge::WardenFollower::declare(kinds);
  console::Console::declare(kinds);
  for (const auto& service : services) service->declare(kinds);
  return kinds;
}

void serve(const Setup& setup, const Services& services) {
  StopSignal stop;
  const std::vector<Service*> named = running(setup, services);
  const storage::DataDirectory directory = setup.directory();
  directory.claim();
  if (setup.demo) claim_for_demo(directory);
  const std::string secret = setup.secret_or_new();
  const auto store = cluster::open_store(setup.cluster, directory, setup.store);
  std::optional<cluster::Credentials> credentials;
  if (setup.cluster.is_clustered()) {
    credentials = admit(setup.cluster, directory, *store, proofs_of(secret),
                        [&] { return !stop.wait(kJoinPause); });
    if (!credentials) return;
  }

  const Kinds kinds = all_kinds(services);
  runtime::Runtime runtime{kinds, *store, runtime_options(setup)};

  bridge::Authority authority{setup.bridge, secret, Setup::old_secret()};
  bridge::WardenFollower follower{authority, directory.path()};
  Api api;
  bridge::declare_core_routes(api, setup.bridge, authority, setup.services,
                              [&] { return runtime.ready() && follower.has_caught_up(); });
  declare_services(setup, named, api);
  Operating::declare(api);
  std::optional<cluster::LiveMember> member;
  Operating operating{kinds, *store, runtime, setup.cluster.is_clustered()};
  bridge::Bridge bridge{setup.bridge, api, authority, runtime, setup.threads};
  NodeBackstage backstage{setup, runtime, member};

  Stops stops;
  stops.add([&] {
    runtime.close_desks();
    member.reset();
    runtime.stop();
  });
  if (credentials) {
    operating.cluster().attach(
        member.emplace(setup.cluster, *credentials, runtime,
                       [&](std::string cause) { stop.fail(std::move(cause)); }));
  } else {
    runtime.start([](const auto& world) { return std::make_unique<runtime::Standalone>(world); });
  }
  follower.start(backstage);
  stops.add([&] { follower.stop(); });
  for (Service* service : named) {
    service->start(backstage);
    stops.add([service] { service->stop(); });
  }
  for (const Service* service : named) {
    if (setup.demo) fill_demo(directory, *service, backstage);
  }
  operating.open(api, bridge, secret);
  bridge.start();
  stops.add([&] { bridge.stop(); });

  serve_until_stopped(setup, bridge, authority, stop);
  if (member) member->leave();
}

}  // namespace odeon::program
