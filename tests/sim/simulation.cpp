// The course of one run, and the checks that hold for any workload.

#include "tests/sim/faults.h"
#include "tests/sim/workload.h"

namespace odeon::sim {
namespace {

constexpr Duration kTimeAlone{100};
constexpr Duration kTimeOfFaults{2500};
// A node that is paused, or whose disk hangs, looks settled. The longest of those must end first.
constexpr Duration kTimeToWake{700};
constexpr Duration kTimeToRecover{15'000};
constexpr Duration kLookPeriod{50};
// Long enough for timers, letters and applies to end.
constexpr Duration kQuietTime{300};

void run_clients(SimCluster& cluster, Workload& workload, Duration time) {
  Schedule& schedule = cluster.schedule();
  const size_t longest_gap = 5 + schedule.below(40);
  for (const Duration end = schedule.elapsed() + time; schedule.elapsed() < end;) {
    if (SimNode* node = cluster.any_running_node()) workload.step(cluster, *node);
    schedule.run_for(schedule.up_to(longest_gap));
  }
}

using State = std::vector<std::pair<std::string, std::string>>;

State state_of(SimNode& node, ShardId shard) {
  State state;
  node.machine().store().scan(storage::shard_state(shard), storage::Order::kAscending,
                              [&](std::string_view key, std::string_view value) {
                                state.emplace_back(key, value);
                                return true;
                              });
  return state;
}

// What keeps the cluster from being whole and at rest. Empty if nothing does.
std::string unrest(SimCluster& cluster) {
  size_t fit_nodes = 0;
  for (SimNode& node : cluster.nodes()) {
    if (!node.is_up()) continue;
    if (!node.member().is_settled()) return node.name() + " is not settled";
    if (node.unanswered_calls() > 0) return node.name() + " has a call with no answer";
    if (node.member().peers().own_vitals().pending() > 0)
      return node.name() + " has pending writes";
    const bool is_fit = has_role(node.info(), "data") && !cluster.entry(node)->draining();
    fit_nodes += is_fit ? 1 : 0;
    if (!is_fit && cluster.holds_shards(node)) return node.name() + " is not drained";
  }
  for (const cluster::Record& record : cluster.records()) {
    const ShardId shard{static_cast<uint8_t>(record.shard())};
    std::vector<State> copies;
    for (SimNode& node : cluster.nodes()) {
      State state = state_of(node, shard);
      if (cluster::is_in_sync(record, {node.info().disk()})) {
        copies.push_back(std::move(state));
      } else if (!state.empty()) {
        return fmt::format("{} keeps a copy of shard {}", node.name(), shard.value);
      }
    }
    if (copies.size() != std::min<size_t>(fit_nodes, 3)) {
      return fmt::format("shard {} has {} replicas", shard.value, copies.size());
    }
    if (std::count(copies.begin(), copies.end(), copies[0]) != std::ssize(copies)) {
      return fmt::format("the replicas of shard {} disagree", shard.value);
    }
    for (const auto& [key, value] : copies[0]) {
      require(storage::space_of(key) != storage::Space::kSetAside, "a turn kept throwing");
      if (storage::space_of(key) == storage::Space::kOutbox) return "a letter is not delivered";
    }
  }
  return {};
}

void wait_for_rest(SimCluster& cluster) {
  Schedule& schedule = cluster.schedule();
  const Duration deadline = schedule.elapsed() + kTimeToRecover;
  while (!unrest(cluster).empty()) {
    require(schedule.elapsed() < deadline, "progress did not resume: {}", unrest(cluster));
    schedule.run_for(kLookPeriod);
  }
}

}  // namespace

std::map<std::string, MakeWorkload>& workloads() {
  static std::map<std::string, MakeWorkload> all;
  return all;
}

std::string call_and_wait(SimCluster& cluster, Call call) {
  std::optional<Answer> answer;
  cluster.any_running_node()->call(std::move(call), [&](const Answer& given) { answer = given; });
  for (const Duration end = cluster.schedule().elapsed() + kTimeToRecover; !answer;) {
    require(cluster.schedule().elapsed() < end, "a call to a healthy cluster has no answer");
    cluster.schedule().run_for(Duration{5});
  }
  require(answer->body && !answer->stale && !answer->pending, "a healthy cluster failed a call: {}",
          answer->body ? "stale or pending" : answer->body.error().detail());
  return *answer->body;
}

void simulate(Workload& workload, uint64_t seed, bool traces) {
  Schedule schedule{seed, traces};
  Kinds kinds;
  workload.declare(kinds);
  SimCluster cluster{schedule, kinds, workload.shards()};
  cluster.on_start = [&](SimNode& node) { workload.on_start(cluster, node); };

  SimNode& founder = cluster.add_node();
  if (schedule.chance(50)) {
    founder.boot_alone();
    run_clients(cluster, workload, kTimeAlone);
    founder.crash(0);
  }
  cluster.found(founder);
  for (size_t count = schedule.chance(70) ? 3 : 4; cluster.nodes().size() < count;) {
    cluster.add_node();
  }
  for (SimNode& node : cluster.nodes()) cluster.start(node);

  Faults faults{cluster};
  run_clients(cluster, workload, kTimeOfFaults);
  faults.heal();
  schedule.run_for(kTimeToWake);
  wait_for_rest(cluster);
  schedule.run_for(kQuietTime);
  wait_for_rest(cluster);
  workload.check(cluster);
}

}  // namespace odeon::sim
