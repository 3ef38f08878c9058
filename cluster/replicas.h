// A node's replicas of all shards, and what is decided over all of them: where each should be, how
// much rebalancing may go on, and when committed entries are applied.
#pragma once

#include <bitset>
#include <deque>

#include "cluster/replica.h"

namespace odeon::cluster {

class Replicas {
 public:
  explicit Replicas(Surroundings& around);

  const Replica& operator[](ShardId shard) const { return replicas_.at(shard.value); }
  // For a change that the next flush must act on.
  Replica& touch(ShardId shard);

  // Returns whether the record is news.
  bool learn(const Record& record);
  void written();
  void on_disk_failed();
  void tick();
  // Returns whether there was cause to.
  bool steer();
  void flush();

  // Grows with any record.
  uint64_t record_versions() const { return record_versions_; }
  // Of which this node is the primary.
  size_t count_primaries(bool only_unsettled = false) const;

 private:
  void rank_nodes();

  Surroundings& around_;
  std::deque<Replica> replicas_;
  std::vector<std::vector<const NodeInfo*>> ranked_;
  std::vector<const NodeInfo*> ranked_nodes_;
  std::bitset<kShards> touched_;
  std::bitset<kShards> to_steer_;
  std::bitset<kShards> writing_;
  bool is_tick_ = false;
  uint64_t record_versions_ = 0;
};

}  // namespace odeon::cluster
