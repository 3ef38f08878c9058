#include "cluster/replicas.h"

#include "cluster/placement.h"
#include "runtime/node.h"

namespace odeon::cluster {

Replicas::Replicas(Surroundings& around) : around_{around}, ranked_(around.tuning.shards) {
  for (ShardId shard; shard.value < around.tuning.shards; shard = shard.next()) {
    record_versions_ += replicas_.emplace_back(shard, around).record().version();
  }
  writing_.set();
}

Replica& Replicas::touch(ShardId shard) {
  touched_.set(shard.value);
  writing_.set(shard.value);
  return replicas_.at(shard.value);
}

bool Replicas::learn(const Record& record) {
  const ShardId shard = shard_numbered(record.shard());
  const uint64_t known = (*this)[shard].record().version();
  if (record.version() <= known) return false;
  touch(shard).learn(record);
  to_steer_.set(shard.value);
  record_versions_ += record.version() - known;
  return true;
}

void Replicas::written() {
  for (size_t shard = 0; shard < replicas_.size(); ++shard) {
    if (!writing_[shard]) continue;
    replicas_[shard].written();
    touched_.set(shard);
    writing_[shard] = !around_.disk.is_durable(replicas_[shard].log().ticket());
  }
}

void Replicas::on_disk_failed() {
  for (Replica& replica : replicas_) replica.on_disk_failed();
}

void Replicas::tick() {
  is_tick_ = true;
  to_steer_.set();
  constexpr int kTicksPerSecond = std::chrono::seconds{1} / runtime::Node::kTick;
  const auto share = static_cast<int64_t>(around_.tuning.copy_bytes_per_second / kTicksPerSecond);
  around_.allowance.copy_bytes = std::min(around_.allowance.copy_bytes + share, share);
}

bool Replicas::steer() {
  const bool has_changed = around_.peers.take_change();
  if (has_changed) {
    to_steer_.set();
    ranked_nodes_.clear();
  }
  if (to_steer_.none()) return false;
  rank_nodes();
  for (ShardId shard; shard.value < replicas_.size(); shard = shard.next()) {
    if (to_steer_[shard.value]) touch(shard).steer(ranked_[shard.value]);
  }
  to_steer_.reset();
  return true;
}

void Replicas::rank_nodes() {
  const Peers& peers = around_.peers;
  std::vector<const NodeInfo*> nodes;
  if (has_role(peers.self(), "data")) nodes.push_back(&peers.self());
  for (const auto& [disk, peer] : peers.all()) {
    // One that has just gone keeps its place, as it will likely be back before a copy is made.
    const bool is_given_up_on =
        !peers.is_available(disk) && around_.now - peer.changed_at >= around_.tuning.replace_after;
    if (has_role(peer.info, "data") && !is_given_up_on) nodes.push_back(&peer.info);
  }
  if (nodes == ranked_nodes_ && !nodes.empty()) return;
  for (ShardId shard; shard.value < replicas_.size(); shard = shard.next()) {
    ranked_[shard.value] = rank(shard, nodes);
  }
  ranked_nodes_ = std::move(nodes);
}

void Replicas::flush() {
  // Nothing that a caller waits for depends on an apply, so applies gather until the next tick.
  // They then cost one fsync, and one record of the applied position for each shard.
  for (size_t shard = 0; shard < replicas_.size(); ++shard) {
    if (!touched_[shard]) continue;
    Replica& replica = replicas_[shard];
    replica.flush(is_tick_);
    if (is_tick_ || (replica.primary() != nullptr && replica.primary()->wants_apply())) {
      replica.log().apply();
      writing_.set(shard);
    }
  }
  touched_.reset();
  is_tick_ = false;
}

size_t Replicas::count_primaries(bool only_unsettled) const {
  return std::count_if(replicas_.begin(), replicas_.end(), [&](const Replica& replica) {
    return replica.primary() != nullptr && !(only_unsettled && replica.primary()->is_settled());
  });
}

}  // namespace odeon::cluster
