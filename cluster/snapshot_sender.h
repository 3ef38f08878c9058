// Sends a shard's applied state to a learner whose log is too far behind, one chunk at a time.
#pragma once

#include "cluster/surroundings.h"

namespace odeon::cluster {

uint64_t checksum_of(const Chunk& chunk, uint64_t previous);

class SnapshotSender {
 public:
  // Takes one of the allowance's snapshots until it is destroyed.
  SnapshotSender(ShardId shard, Surroundings& around);
  SnapshotSender(const SnapshotSender&) = delete;
  SnapshotSender& operator=(const SnapshotSender&) = delete;
  ~SnapshotSender() { --around_.allowance.snapshots; }

  // The last entry that it includes.
  Index index() const { return position_.index; }

  // The chunk to send now, for the first time or again. Null if there is none.
  const Chunk* next();
  // False if the learner has lost its place, and must be sent a new snapshot.
  bool take(const ChunkAck& ack);

 private:
  void read_chunk();

  Surroundings& around_;
  std::shared_ptr<const storage::Reader> snapshot_;
  Position position_;
  storage::Range rest_;
  Chunk chunk_;
  Instant send_at_;
};

}  // namespace odeon::cluster
