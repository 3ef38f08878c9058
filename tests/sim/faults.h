// Does harm to a simulated cluster at random, and mends it again. Each run draws its own mix, so
// that some runs dwell on a few kinds of fault.
#pragma once

#include "tests/sim/sim_cluster.h"

namespace odeon::sim {

class Faults {
 public:
  explicit Faults(SimCluster& cluster);

  // Ends all faults, and starts every node that is down.
  void heal();

 private:
  using Fault = void (Faults::*)(SimNode&);

  void strike();
  void mend_later(std::function<void()> mend);

  void kill(SimNode& node);
  void cut_power(SimNode& node);
  void cut_all_power(SimNode& node);
  void pause(SimNode& node);
  void isolate(SimNode& node);
  void cut_one_way(SimNode& node);
  void garble_frames(SimNode& node);
  void trouble_etcd(SimNode& node);
  void wipe_disk(SimNode& node);
  void trouble_disk(SimNode& node);
  void change_members(SimNode& node);

  SimCluster& cluster_;
  Schedule& schedule_;
  std::vector<Fault> mix_;
  size_t longest_gap_;
  bool is_healed_ = false;
};

}  // namespace odeon::sim
