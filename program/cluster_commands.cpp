#include "program/cluster_commands.h"

#include <fmt/format.h>

#include "actors/service/json_writer.h"

namespace odeon::program {
namespace {

using console::Output;
using Words = console::Console::Words;

template <typename Rows>
Output table(const Rows& rows) {
  Output output;
  for (const Message& row : rows) output.rows.push_back(to_json(row));
  return output;
}

Result<Output> done(const Result<void>& result, const std::string& note) {
  return result.map([&] { return Output{.note = note}; });
}

Result<Output> where(const cluster::Administration& cluster, const Kinds& kinds,
                     const std::string& kind, const std::string& id) {
  if (kinds.find(kind) == nullptr) {
    Words names;
    for (const auto& [name, unused] : kinds.all()) names.push_back(name);
    return invalid(fmt::format("KIND must be one of {}", fmt::join(names, ", ")));
  }
  if (id.size() > EntityId::kMaxIdBytes) return invalid("ID is too long for an entity's");
  const cluster::ShardView shard = cluster.view().shards(EntityId{kind, id}.shard().value);
  cluster::EntityView entity;
  entity.set_shard(shard.id());
  entity.set_primary(shard.primary());
  *entity.mutable_in_sync() = shard.in_sync();
  return Output{{to_json(entity)}};
}

}  // namespace

void add_cluster_commands(console::Console& console, cluster::Administration& cluster,
                          const Kinds& kinds) {
  console.add_document("/admin/cluster", {"The nodes, and where each shard is", Shape::of<cluster::ClusterView>(), [&] { return to_json(cluster.view()); }});
  console.add("nodes", "Each node's state, shards and pending writes",
              [&](const Words&) { return table(cluster.view().nodes()); });
  console.add("shards", "Each shard's epoch, primary and in-sync set",
              [&](const Words&) { return table(cluster.view().shards()); });
  console.add("where KIND ID", "An entity's shard and its nodes",
              [&](const Words& words) { return where(cluster, kinds, words[0], words[1]); });
  console.add("drain NODE", "Move all shards off a node", [&](const Words& words) {
    return done(cluster.set_draining(words[0], true),
                words[0] + " is draining. Stop it once `nodes` says that it is drained.");
  });
  console.add("undrain NODE", "Let a node have shards again", [&](const Words& words) {
    return done(cluster.set_draining(words[0], false), words[0] + " may have shards again.");
  });
  console.add("remove NODE", "Forget a node that is drained or gone", [&](const Words& words) {
    return done(cluster.remove(words[0]), words[0] + " is removed.");
  });
  console.add("recover [force]", "Write the nodes' records to an etcd that has lost them",
              [&](const Words& words) -> Result<Output> {
                if (!words.empty() && words[0] != "force") return invalid("usage: recover [force]");
                return done(cluster.recover(!words.empty()), "etcd has the records again.");
              });
}

}  // namespace odeon::program
