#include "cluster/io/administration.h"

#include <fmt/core.h>

#include "cluster/io/live_member.h"
#include "config/log.h"

namespace odeon::cluster {
namespace {

Refused refused(std::string detail) { return refuse(CONFLICT, "refused", std::move(detail)); }

const char* state_of(const NodeView& node, const NodeInfo& info, const Vitals& vitals) {
  if (!node.up()) return "down";
  if (vitals.disk_failed()) return "failed";
  if (!info.draining()) return "up";
  return node.replicas() == 0 && node.pending() == 0 ? "drained" : "draining";
}

NodeView view_of(const Member& member, const NodeInfo& info, const Vitals& vitals, bool up) {
  NodeView node;
  node.set_name(info.name());
  node.set_zone(info.zone());
  *node.mutable_roles() = info.roles();
  node.set_up(up);
  node.set_address(info.address());
  node.set_pending(vitals.pending());
  node.set_bytes_sent(vitals.bytes_sent());
  for (ShardId shard; shard.value < kShards; shard = shard.next()) {
    const Record& record = member.replicas()[shard].record();
    node.set_primaries(node.primaries() + (record.primary() == info.disk() ? 1 : 0));
    node.set_replicas(node.replicas() + (is_in_sync(record, {info.disk()}) ? 1 : 0));
  }
  node.set_state(state_of(node, info, vitals));
  return node;
}

ClusterView view_of(const Member& member) {
  ClusterView view;
  const Peers& peers = member.peers();
  *view.add_nodes() = view_of(member, peers.self(), peers.own_vitals(), true);
  for (const auto& [disk, peer] : peers.all()) {
    *view.add_nodes() =
        view_of(member, peer.info, peer.vitals, peer.is_heard && peer.vitals.hears_you());
  }
  std::sort(view.mutable_nodes()->begin(), view.mutable_nodes()->end(),
            [](const NodeView& a, const NodeView& b) { return a.name() < b.name(); });

  for (ShardId shard; shard.value < kShards; shard = shard.next()) {
    const Record& record = member.replicas()[shard].record();
    ShardView& row = *view.add_shards();
    row.set_id(shard.value);
    row.set_epoch(record.epoch());
    for (const Holder& holder : record.in_sync()) {
      row.add_in_sync(holder.name());
      if (holder.disk() == record.primary()) row.set_primary(holder.name());
    }
    std::sort(row.mutable_in_sync()->begin(), row.mutable_in_sync()->end());
  }
  view.set_settled(member.is_settled());
  return view;
}

ClusterView lone_view() {
  ClusterView view;
  NodeView& node = *view.add_nodes();
  node.set_name(kLoneNode);
  for (const std::string& role : Options{}.roles) node.add_roles(role);
  node.set_up(true);
  node.set_state("up");
  node.set_primaries(kShards);
  node.set_replicas(kShards);
  for (uint32_t shard = 0; shard < kShards; ++shard) {
    ShardView& row = *view.add_shards();
    row.set_id(shard);
    row.set_primary(kLoneNode);
    row.add_in_sync(kLoneNode);
  }
  view.set_settled(true);
  return view;
}

// Runs `change(Registry&)`, which returns whether its swap held, until it does.
template <typename Change>
Result<void> change_etcd(LiveMember* member, Change change) {
  if (member == nullptr) return refused("this node is not part of a cluster");
  Registry registry{member->options()};
  std::string trouble = "it keeps changing";
  for (size_t tries = 0; tries < member->options().etcd.size() + 2; ++tries) {
    try {
      const Result<bool> changed = change(registry);
      if (!changed) return Refused{changed.error()};
      member->stir();
      if (*changed) return {};
    } catch (const http::Error& error) {
      trouble = error.what();
    }
  }
  return refused("etcd cannot be changed now: " + trouble);
}

// Runs `edit(NodeInfo&, contents)` on a node's entry.
template <typename Edit>
Result<void> change_node(LiveMember* member, const std::string& name, Edit edit) {
  return change_etcd(member, [&](Registry& registry) -> Result<bool> {
    const std::vector<Record> known = member->records();
    const Registry::Contents& contents = registry.refresh();
    if (const auto fault = fault_of(contents, member->charter(), known)) {
      return refused("etcd is refused, as " + *fault);
    }
    const NodeInfo* entry = contents.node(name);
    if (entry == nullptr || entry->removed()) return refused("there is no node named " + name);
    NodeInfo node = *entry;
    return edit(node, contents).map([&] { return registry.put(node); });
  });
}

}  // namespace

ClusterView Administration::view() const {
  if (member_ == nullptr) return lone_view();
  return member_->ask([](const Member& member) { return view_of(member); });
}

std::string Administration::own_name() const {
  return member_ == nullptr ? kLoneNode : member_->options().node;
}

uint64_t Administration::replication_lag() const {
  if (member_ == nullptr) return 0;
  return member_->ask([](const Member& member) {
    uint64_t most = 0;
    for (ShardId shard; shard.value < kShards; shard = shard.next()) {
      if (const Primary* primary = member.replicas()[shard].primary()) {
        most = std::max(most, primary->lag());
      }
    }
    return most;
  });
}

uint64_t Administration::log_entries() const {
  if (member_ == nullptr) return 0;
  return member_->ask([](const Member& member) {
    uint64_t entries = 0;
    for (ShardId shard; shard.value < kShards; shard = shard.next()) {
      const ShardLog& log = member.replicas()[shard].log();
      entries += log.last().value - log.base().value;
    }
    return entries;
  });
}

std::future<Answer> Administration::call_desk(const std::string& node, Call call) const {
  const auto promise = std::make_shared<std::promise<Answer>>();
  auto answer = promise->get_future();
  const auto done = [promise](Answer given) { promise->set_value(std::move(given)); };
  if (node == own_name()) {
    runtime_.call_desk(std::move(call), done);
  } else if (member_ != nullptr) {
    member_->call_desk(node, std::move(call), done);
  } else {
    done({not_found("there is no node named " + node)});
  }
  return answer;
}

Result<void> Administration::set_draining(const std::string& name, bool draining) {
  return change_node(member_, name, [&](NodeInfo& node, const auto& contents) -> Result<void> {
    const auto& nodes = contents.roster.nodes();
    const auto others = std::count_if(nodes.begin(), nodes.end(), [&](const NodeInfo& other) {
      return other.name() != name && has_role(other, "data") && !other.draining() &&
             !other.removed();
    });
    if (draining && has_role(node, "data") && others < 2) {
      return refused("a shard never has fewer than two replicas, so add a data node first");
    }
    node.set_draining(draining);
    return {};
  });
}

Result<void> Administration::remove(const std::string& name) {
  return change_node(member_, name, [&](NodeInfo& node, const auto& contents) -> Result<void> {
    const auto holds =
        std::count_if(contents.records.begin(), contents.records.end(),
                      [&](auto& record) { return is_in_sync(record, {node.disk()}); });
    if (holds > 0) return refused(fmt::format("{} still holds {} shards: drain it", name, holds));
    const ClusterView seen = view();
    for (const NodeView& one : seen.nodes()) {
      if (one.name() == name && one.up() && one.state() != "drained") {
        return refused(name + " is up and not drained: drain it first");
      }
    }
    node.set_removed(true);
    return {};
  });
}

// Only a member of a shard's set writes its next record, and nodes tell each other of theirs. So if
// all agree, no record that anyone has acted on is newer than this node's.
Result<void> Administration::recover(bool force) {
  return change_etcd(member_, [&](Registry& registry) -> Result<bool> {
    Registry::Contents ours{member_->charter()};
    const auto objection = member_->ask([&](const Member& member) -> std::optional<std::string> {
      ours.roster = member.roster();
      for (const auto& [disk, peer] : member.peers().all()) {
        if (!peer.is_heard && !force && has_role(peer.info, "data")) {
          return peer.info.name() + " is down, and may have newer records: start it, or if it is " +
                 "gone for good use `recover force`";
        }
        if (peer.is_heard && peer.vitals.record_versions() != member.replicas().record_versions()) {
          return "the nodes have not yet told each other of their records: try again";
        }
      }
      return std::nullopt;
    });
    ours.records = member_->records();

    const Registry::Contents& theirs = registry.refresh();
    if (!fault_of(theirs, member_->charter(), ours.records)) {
      return refused("etcd has the cluster's records, so there is nothing to recover");
    }
    if (theirs.charter && theirs.charter->id() != ours.charter->id()) {
      return refused("etcd has the records of another cluster under this prefix");
    }
    if (objection) return refused(*objection);
    for (Record& record : ours.records) {
      const Record& stored = theirs.records.at(record.shard());
      if (stored.version() > record.version()) record = stored;
      if (record.version() == 0) return refused("this node has not seen every shard's record");
    }
    log::warn("writing the cluster's records to etcd");
    return registry.put(ours);
  });
}

}  // namespace odeon::cluster
