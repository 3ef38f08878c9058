#include "runtime/cut.h"

namespace odeon::runtime {

Cut::Cut(Host& host, Duration limit) : host_{host}, closings_{host.closings()} {
  host_.pause_mail(limit);
  for (ShardId shard; shard.value < kShards; shard = shard.next()) {
    if (host_.serves(shard)) milestones_[shard] = {};
  }
}

std::vector<ShardId> Cut::shards() const {
  std::vector<ShardId> owned;
  owned.reserve(milestones_.size());
  for (const auto& [shard, milestone] : milestones_) owned.push_back(shard);
  return owned;
}

void Cut::settle() {
  if (progress() == Progress::kBroken) return;
  for (auto& [shard, milestone] : milestones_) milestone = host_.shard(shard).milestone();
}

Cut::Progress Cut::progress() const {
  if (host_.closings() != closings_ || !host_.is_mail_paused()) return Progress::kBroken;
  for (const auto& [shard, milestone] : milestones_) {
    if (!host_.shard(shard).has_passed(milestone)) return Progress::kSettling;
  }
  return Progress::kSettled;
}

}  // namespace odeon::runtime
