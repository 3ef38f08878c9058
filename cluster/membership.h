// Who a member is, how patient it is, and what it needs of the outside.
#pragma once

#include <algorithm>

#include "cluster/cluster.pb.h"
#include "config/units.h"
#include "storage/keys.h"

namespace odeon::cluster {

// Nodes of different versions refuse each other.
constexpr uint32_t kProtocol = 1;

using DiskId = Number<struct DiskIdMeaning>;

// None of these bears on safety. The simulator shortens them all.
struct Tuning {
  uint8_t shards = kShards;
  size_t replicas = 3;

  Duration heartbeat{100};
  Duration silence{2000};  // A node that has not been heard for this long is suspected.
  Duration resend{250};
  Duration rank_delay{300};  // Between one candidate's try at promotion and the next one's.
  Duration stall{500};       // A primary that cannot commit for this long stops taking calls.
  Duration hung_disk{5000};
  Duration replace_after{60'000};
  Duration fallback_patience{1000};  // Before a call goes stale or pending.
  Duration patience{4000};           // Before it is refused.

  size_t window_bytes = kMiB;  // Sent to one backup of one shard, and not acknowledged.
  size_t chunk_bytes = 256 * kKiB;
  size_t copy_bytes_per_second = 64 * kMiB;
  size_t kept_log_bytes = 8 * kMiB;  // So that a node that was briefly away needs no snapshot.
  Duration kept_log_time{600'000};
};

// Both may lose, delay or repeat what they are given. What comes back goes to the Member.
class Outside {
 public:
  virtual ~Outside() = default;

  virtual void send(const NodeInfo& to, std::string frame) = 0;
  // Stores `next` in etcd if the record there is the version before it.
  virtual void swap(const Record& next) = 0;
};

inline bool has_role(const NodeInfo& node, std::string_view role) {
  return std::find(node.roles().begin(), node.roles().end(), role) != node.roles().end();
}

inline bool is_in_sync(const Record& record, DiskId disk) {
  return std::any_of(record.in_sync().begin(), record.in_sync().end(),
                     [&](const Holder& holder) { return holder.disk() == disk.value; });
}

inline Holder holder_of(const NodeInfo& node) {
  Holder holder;
  holder.set_name(node.name());
  holder.set_disk(node.disk());
  return holder;
}

// A shard's record when its cluster is founded. The founder then promotes itself as after a
// restart.
Record first_record(ShardId shard, const NodeInfo& founder);

}  // namespace odeon::cluster
