// The commands about nodes and shards.

#include "operations/workings.h"

namespace odeon::operations {
namespace {

using console::Order;
using console::Output;
using Audit = console::Command::Audit;

Result<Output> done(const Result<void>& result, const std::string& note) {
  return result.map([&] { return Output{.notes = {note}}; });
}

}  // namespace

void add_cluster_commands(const Workings& node) {
  cluster::Administration& cluster = node.cluster;
  node.console.add({"nodes", "Each node's state, shards and pending writes", Audit::kNo,
                    [&](const Order&) { return Output::table(cluster.view().nodes()); }});
  node.console.add({"shards", "Each shard's epoch, primary and in-sync set", Audit::kNo,
                    [&](const Order&) { return Output::table(cluster.view().shards()); }});
  node.console.add(
      {"drain NODE", "Move all shards off a node", Audit::kYes, [&](const Order& order) {
         const std::string& name = order.arguments[0];
         return done(cluster.set_draining(name, true),
                     name + " is draining. Stop it once `nodes` says that it is drained.");
       }});
  node.console.add(
      {"undrain NODE", "Let a node have shards again", Audit::kYes, [&](const Order& order) {
         const std::string& name = order.arguments[0];
         return done(cluster.set_draining(name, false), name + " may have shards again.");
       }});
  node.console.add({"remove NODE", "Forget a node that is drained or gone", Audit::kYes,
                    [&](const Order& order) {
                      const std::string& name = order.arguments[0];
                      return done(cluster.remove(name), name + " is removed.");
                    }});
  node.console.add({"recover [force]", "Write the nodes' records to an etcd that has lost them",
                    Audit::kYes, [&](const Order& order) -> Result<Output> {
                      const bool force = !order.arguments.empty();
                      if (force && order.arguments[0] != "force")
                        return invalid("usage: recover [force]");
                      return done(cluster.recover(force), "etcd has the records again.");
                    }});
}

}  // namespace odeon::operations
