// Simulated nodes, the network between them, and etcd.
#pragma once

#include <set>

#include "tests/sim/sim_node.h"

namespace odeon::sim {

class SimCluster {
 public:
  // What is wrong at the moment. Chances are percentages.
  struct Weather {
    std::set<std::pair<const SimNode*, const SimNode*>> cut;  // From the first to the second.
    std::set<const SimNode*> cut_from_etcd;
    bool etcd_is_down = false;
    size_t frame_loss = 0;
    size_t frame_repeats = 0;
    size_t frame_disorder = 0;
    size_t etcd_loss = 0;  // Of requests, and again of answers.
  };

  SimCluster(Schedule& schedule, const Kinds& kinds, uint8_t shards);

  // It is not yet started.
  SimNode& add_node(bool holds_data = true);
  void found(const SimNode& founder);
  void start(SimNode& node);
  // A killed process closes its connections, and a machine that loses power does not.
  void crash(SimNode& node, bool is_power_cut);
  void wipe(SimNode& node);
  // Whether every shard would still have a copy in its in-sync set.
  bool can_lose_disk() const;

  // Its entry in etcd, for an operator to change. Null if it has none.
  cluster::NodeInfo* entry(const SimNode& node);
  bool holds_shards(const SimNode& node) const;

  Schedule& schedule() { return schedule_; }
  std::deque<SimNode>& nodes() { return nodes_; }
  // Null if all are down.
  SimNode* any_running_node();
  const std::vector<cluster::Record>& records() const { return records_; }

  Weather weather;
  std::function<void(SimNode&)> on_start;
  std::function<void(SimNode&)> on_promotion;

 private:
  class NodeOutside;

  void send(SimNode& from, const cluster::NodeInfo& to, const std::string& frame);
  void swap(SimNode& from, const cluster::Record& next);
  void poll(SimNode& node);
  bool reaches_etcd(const SimNode& node);

  Schedule& schedule_;
  const Kinds& kinds_;
  cluster::Tuning tuning_;
  runtime::Limits limits_;
  std::deque<SimNode> nodes_;
  uint64_t last_disk_ = 0;
  std::set<uint64_t> wiped_disks_;
  std::map<std::pair<const SimNode*, const SimNode*>, Duration> last_arrival_;

  std::vector<cluster::Record> records_;
  std::list<cluster::Record> swaps_in_flight_;
  cluster::Roster roster_;
};

}  // namespace odeon::sim
