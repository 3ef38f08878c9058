// Leads the simulated nodes through a runtime::Cut, slowly, while faults strike.
#pragma once

#include <optional>

#include "runtime/cut.h"
#include "tests/sim/sim_cluster.h"

namespace odeon::sim {

class SimBackup {
 public:
  // It begins at once, and must outlive the run.
  SimBackup(SimCluster& cluster, uint8_t shards);

  bool is_over() const { return is_over_; }
  // The state of all shards, if every node has gone through every step.
  const std::optional<storage::Writes>& result() const { return result_; }

 private:
  enum class Step { kPause, kSnapshot, kResume };

  struct Part {
    SimNode* node;
    cluster::NodeInfo node_then;
    std::optional<runtime::Cut> cut;
    std::shared_ptr<const storage::Reader> snapshot;
  };

  void begin(Step step);
  void take(Part& part, Step step);
  void await_settling(Part& part, Step step);
  void end(Step step);
  void gather();

  SimCluster& cluster_;
  uint8_t shards_;
  std::deque<Part> parts_;
  size_t unfinished_ = 0;
  bool is_over_ = false;
  std::optional<storage::Writes> result_;
};

}  // namespace odeon::sim
