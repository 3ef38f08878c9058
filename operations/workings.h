// What an operator can see of a running node and its cluster, and do to them.
#pragma once

#include "actors/console/console.h"
#include "config/metrics.h"
#include "operations/fleet.h"

namespace odeon::operations {

// The parts of a node that those commands and routes work on. All outlive the runtime's desks.
struct Workings {
  const Kinds& kinds;
  runtime::Runtime& runtime;
  runtime::Client& client;
  cluster::Administration& cluster;
  Fleet& fleet;
  console::Console& console;
};

// Each adds to the console, and to the node's agent.
void add_cluster_commands(const Workings& node);
void add_entity_commands(const Workings& node);
void add_node_commands(const Workings& node);

// GET /metrics and GET /admin/cluster. They have an actor of their own, so that they never wait for
// a slow command.
void declare_monitoring(Api& api);
// The sampler must be kept for as long as the desks are open.
std::unique_ptr<metrics::Sampler> open_monitoring(const Workings& node);

}  // namespace odeon::operations
