#include "tests/sim/backup.h"

namespace odeon::sim {
namespace {

using Progress = runtime::Cut::Progress;

constexpr Duration kMaxPause{400};
constexpr size_t kMaxStepDelay = 80;

}  // namespace

SimBackup::SimBackup(SimCluster& cluster, uint8_t shards) : cluster_{cluster}, shards_{shards} {
  // A node that is left out stands for one that the leader cannot reach.
  for (SimNode& node : cluster.nodes()) {
    const bool is_member = node.is_up() && node.info().boot() > 0;
    if (is_member && cluster.schedule().chance(90)) parts_.push_back({&node, node.info()});
  }
  begin(Step::kPause);
  cluster.schedule().after(2 * kMaxPause, [this] { is_over_ = true; });
}

void SimBackup::begin(Step step) {
  unfinished_ = parts_.size();
  for (Part& part : parts_) {
    const cluster::NodeInfo& now = part.node->info();
    if (now.disk() != part.node_then.disk() || now.boot() != part.node_then.boot()) return;
    part.node->post(cluster_.schedule().up_to(kMaxStepDelay),
                    [this, &part, step] { take(part, step); });
  }
}

void SimBackup::take(Part& part, Step step) {
  if (is_over_) return;
  if (step == Step::kPause) {
    runtime::Host& host = part.node->member().host();
    if (host.is_mail_paused()) return;
    part.cut.emplace(host, kMaxPause);
    return end(step);
  }
  part.cut->settle();
  await_settling(part, step);
}

void SimBackup::await_settling(Part& part, Step step) {
  const Progress progress = part.cut->progress();
  if (is_over_ || progress == Progress::kBroken) return;
  if (progress == Progress::kSettling) {
    return part.node->post(Duration{2}, [this, &part, step] { await_settling(part, step); });
  }
  if (step == Step::kSnapshot) part.snapshot = part.node->machine().store().snapshot();
  if (step == Step::kResume) part.cut->end();
  end(step);
}

void SimBackup::end(Step step) {
  if (--unfinished_ > 0) return;
  if (step == Step::kResume) return gather();
  begin(step == Step::kPause ? Step::kSnapshot : Step::kResume);
}

void SimBackup::gather() {
  is_over_ = true;
  std::multiset<ShardId> found;
  storage::Writes writes;
  for (const Part& part : parts_) {
    for (const ShardId shard : part.cut->shards()) {
      found.insert(shard);
      part.snapshot->scan(storage::shard_state(shard), storage::Order::kAscending,
                          [&](std::string_view key, std::string_view value) {
                            writes.put(key, value);
                            return true;
                          });
    }
  }
  for (ShardId shard; shard.value < shards_; shard = shard.next()) {
    if (found.count(shard) != 1) return;
  }
  result_ = std::move(writes);
}

}  // namespace odeon::sim
