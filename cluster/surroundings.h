#pragma once

#include "cluster/disk.h"
#include "cluster/peers.h"
#include "runtime/host.h"

namespace odeon::cluster {

// Bounds the rebalancing of one node, over all of its shards.
struct Allowance {
  static constexpr int kMaxSnapshots = 4;
  static constexpr int kMaxHandOvers = 4;

  int snapshots = 0;  // Being sent.
  int hand_overs = 0;
  int64_t copy_bytes = 0;  // That may be sent now.
};

// What the replicas of one node share.
struct Surroundings {
  // A message to that node's replica. Null if the node is not heard.
  ShardMessage* message_to(DiskId to, ShardId shard, Epoch epoch, uint64_t session) const {
    Frame* frame = peers.frame_to(to);
    if (frame == nullptr) return nullptr;
    ShardMessage* message = frame->add_shard_messages();
    message->set_shard(shard.value);
    message->set_epoch(epoch.value);
    message->set_session(session);
    return message;
  }

  const Tuning& tuning;
  const storage::Store& store;
  Disk& disk;
  Peers& peers;
  Outside& outside;
  runtime::Host& host;
  Instant now;  // As of the event that is being handled.
  Allowance allowance;
};

}  // namespace odeon::cluster
