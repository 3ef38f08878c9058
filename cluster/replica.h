// One node's part in one shard. It follows the shard's record: it is the primary when the record
// says so and a backup otherwise, and it promotes itself when the primary seems to be gone.
//
// Safety rests on the swap alone. Suspicion only decides when to try.
#pragma once

#include "cluster/backup.h"
#include "cluster/primary.h"

namespace odeon::cluster {

class Replica {
 public:
  Replica(ShardId shard, Surroundings& around);

  // A newer record from etcd, at first or second hand.
  void learn(const Record& record);
  void take(DiskId from, const ShardMessage& message);
  void written();
  void on_disk_failed() { primary_.reset(); }

  // `ranked` is the data nodes that are not given up on, as placement prefers them for this shard.
  void steer(const std::vector<const NodeInfo*>& ranked);
  void flush(bool is_tick);

  const Record& record() const { return log_.record(); }
  ShardLog& log() { return log_; }
  const ShardLog& log() const { return log_; }
  // Null unless this node is the primary.
  Primary* primary() { return primary_ ? &*primary_ : nullptr; }
  const Primary* primary() const { return primary_ ? &*primary_ : nullptr; }
  // Whether the store holds the shard as it once was.
  bool has_copy() const { return log_.applied() > Index{}; }

 private:
  void step_down();
  bool is_primary_gone() const;
  bool has_company(const std::vector<const NodeInfo*>& ranked) const;
  size_t candidates_ahead(const std::vector<const NodeInfo*>& ranked) const;
  void promote();
  void offer_copy();

  ShardId shard_;
  Surroundings& around_;
  ShardLog log_;
  Backup backup_;
  std::optional<Primary> primary_;

  std::optional<Instant> primary_gone_since_;
  Instant promote_after_;
  Duration hold_off_{};
  Instant deposed_at_;
  Instant offer_copy_at_;
};

}  // namespace odeon::cluster
