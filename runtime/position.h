// Places in a shard's log.
#pragma once

#include "storage/store.h"

namespace odeon {

// Counts a shard's entries from 1.
using Index = Number<struct IndexMeaning>;
// Counts a shard's primaries. A node with no cluster stays in epoch 0.
using Epoch = Number<struct EpochMeaning>;

struct Position {
  Index index;
  Epoch epoch;

  friend bool operator==(Position, Position) = default;
};

// The last entry that a shard's state includes. It is written atomically with that entry.
Position read_applied(const storage::Reader& store, ShardId shard);
void write_applied(storage::Writes& writes, ShardId shard, Position position);

}  // namespace odeon
