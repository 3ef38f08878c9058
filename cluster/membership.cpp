#include "cluster/membership.h"

namespace odeon::cluster {

Record first_record(ShardId shard, const NodeInfo& founder) {
  Record record;
  record.set_shard(shard.value);
  record.set_version(1);
  record.set_epoch(1);  // All that a node wrote with no cluster is in epoch 0.
  record.set_primary(founder.disk());
  *record.add_in_sync() = holder_of(founder);
  return record;
}

}  // namespace odeon::cluster
