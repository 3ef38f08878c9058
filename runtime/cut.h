// One node's part in a cut through all shards: a state of each, such that every message between
// them is either still to be sent or has had its effect, and never both or neither.
//
//  1. Every node makes a Cut, and from then on takes no mail and no receipts.
//  2. Once all have, each settles, and then takes a snapshot of its store.
//  3. Once all have, each settles again, and ends its Cut.
//
// A letter that a snapshot shows as taken was sent before step 2, so its sender's snapshot has the
// turn that sent it. One that a snapshot has erased had its receipt before step 2, so its
// receiver's snapshot has its turn. Step 3 proves that no other node has owned a shard meanwhile.
#pragma once

#include <map>

#include "runtime/host.h"

namespace odeon::runtime {

class Cut {
 public:
  enum class Progress { kSettling, kSettled, kBroken };

  // Mail flows again after `limit`, whatever has become of the others.
  Cut(Host& host, Duration limit);

  // Those that this node owns.
  std::vector<ShardId> shards() const;
  // Starts to wait until each shard has applied all that it has done, and has been confirmed.
  void settle();
  Progress progress() const;
  void end() { host_.pause_mail({}); }

 private:
  Host& host_;
  uint64_t closings_;
  std::map<ShardId, Shard::Milestone> milestones_;
};

}  // namespace odeon::runtime
