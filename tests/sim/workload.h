// What clients do to a simulated cluster, and what must be true of it afterwards.
#pragma once

#include "tests/sim/sim_cluster.h"

namespace odeon::sim {

// A workload draws all its chance from the cluster's schedule, and reports with require().
class Workload {
 public:
  virtual ~Workload() = default;

  virtual void declare(Kinds& kinds) = 0;
  // Its entities must all be in the first so many shards. Fewer make a run faster.
  virtual uint8_t shards() const { return kShards; }

  // A node has started as a member, for the first time or again.
  virtual void on_start(SimCluster& /*cluster*/, SimNode& /*node*/) {}
  // Makes a call or two. It is called every few milliseconds while faults strike, and perhaps at
  // first on a node that has no cluster yet.
  virtual void step(SimCluster& cluster, SimNode& node) = 0;
  // The faults are over, the cluster has settled, and every call has its answer.
  virtual void check(SimCluster& cluster) = 0;
};

// Runs the cluster until the call is answered, which must be with no refusal.
std::string call_and_wait(SimCluster& cluster, Call call);

// Registers a workload under a name: `const Registration<Ledgers> kLedgers{"ledgers"};`.
using MakeWorkload = std::unique_ptr<Workload> (*)();
std::map<std::string, MakeWorkload>& workloads();

template <typename W>
struct Registration {
  explicit Registration(const char* name) {
    workloads()[name] = []() -> std::unique_ptr<Workload> { return std::make_unique<W>(); };
  }
};

// One whole run. Throws if a guarantee does not hold.
void simulate(Workload& workload, uint64_t seed, bool traces);

}  // namespace odeon::sim
