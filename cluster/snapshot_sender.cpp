#include "cluster/snapshot_sender.h"

#include <xxhash.h>

namespace odeon::cluster {

uint64_t checksum_of(const Chunk& chunk, uint64_t previous) {
  return XXH3_64bits_withSeed(chunk.writes().data(), chunk.writes().size(), previous);
}

SnapshotSender::SnapshotSender(ShardId shard, Surroundings& around)
    : around_{around},
      snapshot_{around.store.snapshot()},
      position_{read_applied(*snapshot_, shard)},
      rest_{storage::shard_state(shard)} {
  ++around_.allowance.snapshots;
  // The applied position sorts first. The learner writes its own, last of all.
  rest_.begin = storage::key_in(shard, storage::Space::kApplied) + '\0';
  chunk_.set_index(position_.index.value);
  chunk_.set_epoch(position_.epoch.value);
  read_chunk();
}

const Chunk* SnapshotSender::next() {
  if (around_.now < send_at_ || around_.allowance.copy_bytes <= 0) return nullptr;
  around_.allowance.copy_bytes -= static_cast<int64_t>(chunk_.writes().size());
  send_at_ = around_.now + around_.tuning.resend;
  return &chunk_;
}

bool SnapshotSender::take(const ChunkAck& ack) {
  if (ack.next() == chunk_.number() + 1 && !chunk_.last()) {
    chunk_.set_number(ack.next());
    read_chunk();
    send_at_ = {};
  }
  return ack.next() > 0 || chunk_.number() == 0;
}

void SnapshotSender::read_chunk() {
  storage::Writes writes;
  std::string resume_at;
  snapshot_->scan(rest_, storage::Order::kAscending,
                  [&](std::string_view key, std::string_view value) {
                    if (writes.size() >= around_.tuning.chunk_bytes) resume_at = key;
                    if (resume_at.empty()) writes.put(key, value);
                    return resume_at.empty();
                  });
  chunk_.set_last(resume_at.empty());
  rest_.begin = std::move(resume_at);
  chunk_.set_writes(std::move(writes).bytes());
  chunk_.set_checksum(checksum_of(chunk_, chunk_.checksum()));
}

}  // namespace odeon::cluster
