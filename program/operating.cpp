#include "program/operating.h"

#include "actors/console/route_command.h"
#include "operations/backup/leader.h"

namespace odeon::program {
namespace {

// A route answers long before this, unless the bridge has stopped.
constexpr Duration kPatience = std::chrono::seconds{25};

Response run_route(bridge::Bridge& bridge, InnerRequest request) {
  std::future<Response> response = bridge.run(std::move(request));
  const bool is_answered = response.wait_for(kPatience) == std::future_status::ready;
  return is_answered ? response.get() : problem(outcome_unknown().value());
}

}  // namespace

Operating::Operating(const Kinds& kinds, const storage::Store& store, runtime::Runtime& runtime,
                     bool is_clustered)
    : client_{runtime},
      cluster_{runtime},
      workings_{kinds, runtime, client_, cluster_, fleet_, console_},
      keeper_{store, runtime, is_clustered, fleet_.agent()} {}

void Operating::declare(Api& api) {
  api.section("admin");
  console::Console::declare(api);
  operations::declare_monitoring(api);
  backup::declare_routes(api);
}

void Operating::open(const Api& api, bridge::Bridge& bridge, const std::string& secret) {
  add_cluster_commands(workings_);
  add_entity_commands(workings_);
  add_node_commands(workings_);
  for (const Route& route : api.routes()) {
    if (route.console_words.empty()) continue;
    console_.add(console::command_of(route, std::bind_front(run_route, std::ref(bridge))));
  }
  sampler_ = open_monitoring(workings_);
  backup::open_leader(workings_, secret);
  fleet_.open(workings_.runtime);
  console_.open(workings_.runtime);
}

}  // namespace odeon::program
