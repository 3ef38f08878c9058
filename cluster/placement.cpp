#include "cluster/placement.h"

#include <xxhash.h>

#include <map>

namespace odeon::cluster {

std::vector<const NodeInfo*> rank(ShardId shard, std::vector<const NodeInfo*> nodes) {
  // By name, so that a node with a new disk gets its old shards back.
  const auto score = [&](const NodeInfo* node) {
    return XXH3_64bits_withSeed(node->name().data(), node->name().size(), shard.value);
  };
  std::sort(nodes.begin(), nodes.end(), [&](auto* a, auto* b) { return score(a) > score(b); });

  std::map<std::string_view, int> taken_from_zone;
  std::map<const NodeInfo*, int> place_in_zone;
  for (const NodeInfo* node : nodes) place_in_zone[node] = taken_from_zone[node->zone()]++;
  std::stable_sort(nodes.begin(), nodes.end(),
                   [&](auto* a, auto* b) { return place_in_zone[a] < place_in_zone[b]; });
  return nodes;
}

}  // namespace odeon::cluster
