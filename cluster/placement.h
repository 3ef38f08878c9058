// Where shards should be. It is a pure function of the nodes, so all agree with no coordinator, and
// each primary steers its own shard toward it.
#pragma once

#include <vector>

#include "cluster/membership.h"

namespace odeon::cluster {

// The nodes in the order in which `shard` prefers them, by rendezvous hashing: a node that comes or
// goes moves only its own share. No zone has its second node before every zone has its first.
std::vector<const NodeInfo*> rank(ShardId shard, std::vector<const NodeInfo*> nodes);

}  // namespace odeon::cluster
