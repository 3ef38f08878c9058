// A replica's part when another is the primary: it copies that primary's log, and acknowledges what
// is on its disk. A learner, which is not yet in the in-sync set, does just the same.
#pragma once

#include "cluster/shard_log.h"
#include "cluster/surroundings.h"

namespace odeon::cluster {

class Backup {
 public:
  Backup(ShardId shard, ShardLog& log, Surroundings& around)
      : shard_{shard}, log_{log}, around_{around} {}

  // An Append, a Chunk or a drop.
  void take(DiskId from, const ShardMessage& message);
  // Sends the replies whose writes are now durable.
  void flush();

  Instant heard_at() const { return heard_at_; }

 private:
  struct Reply {
    storage::Ticket after;
    Index matched;
    uint64_t round = 0;
    std::optional<uint64_t> next_chunk;  // While a snapshot is not yet whole.
  };

  // Whether the message is past the fence, which it then raises.
  bool admit(DiskId from, const ShardMessage& message);
  void take(const Append& append);
  void take(const Chunk& chunk);
  ShardMessage* reply();

  ShardId shard_;
  ShardLog& log_;
  Surroundings& around_;
  Instant heard_at_;

  // Of the present session.
  std::pair<Epoch, uint64_t> session_;
  DiskId primary_;
  Index matched_;
  uint64_t round_ = 0;
  uint64_t next_chunk_ = 0;
  uint64_t checksum_ = 0;
  std::deque<Reply> replies_;
};

}  // namespace odeon::cluster
