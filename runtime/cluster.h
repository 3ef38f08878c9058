#pragma once

#include "runtime/job.h"

namespace odeon::runtime {

// Counts the times that a shard's owner has asked whether it still is the owner.
using Round = Number<struct RoundMeaning>;

// What a Host needs of a cluster: to commit, to confirm a read, and to route. A single node is a
// cluster of one. Only the two route() calls may call the host back before they return.
class Cluster {
 public:
  virtual ~Cluster() = default;

  // Whether the entries of all shards become durable in the order of their commit(), and all those
  // of one Host::flush together. A letter then need not wait for its entry, nor a receipt either.
  virtual bool has_one_log() const = 0;

  // Appends the shard's next entry. Host::committed and then Host::applied follow, or Host::close.
  virtual void commit(ShardId shard, Index index, storage::Writes entry) = 0;
  // A round that begins after this call. Host::confirmed follows, or Host::close. Round 0 is
  // confirmed from the start.
  virtual Round confirm_read(ShardId shard) = 0;

  virtual void answer(Caller caller, Answer answer) = 0;
  virtual void publish(Publication publication) = 0;
  // To the shard that it is for. It may be lost, repeated or overtaken.
  virtual void route(Mail mail) = 0;
  virtual void route(Receipt receipt) = 0;
};

}  // namespace odeon::runtime
