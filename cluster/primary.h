// A replica's part while it is the primary of one epoch.
//
// An entry is committed, and a read confirmed, once every required replica has acknowledged it.
// Those are the members of the record's set, the members of a set that is proposed, and the
// learners that are about to be. So whichever set etcd holds, each of its members has every
// committed entry, and any of them may promote itself.
//
// primary.cpp replicates. primary_steering.cpp changes the set, and hands the shard over.
#pragma once

#include <map>

#include "cluster/follower.h"

namespace odeon::cluster {

class Primary {
 public:
  // The log's record must name this node and this boot. The whole log is kept, and the shard is
  // served once a no-op has committed behind it.
  Primary(ShardId shard, ShardLog& log, Surroundings& around);
  Primary(const Primary&) = delete;
  Primary& operator=(const Primary&) = delete;
  // Drops the shard's activations.
  ~Primary();

  void append(Index index, const storage::Writes& writes);
  runtime::Round confirm_read();
  void take(DiskId from, const ShardMessage& message);
  // Tells the host what has become committed, confirmed or applied.
  void advance();
  void flush(bool is_tick);

  // Moves one step toward `ranked`, the nodes in the order that placement prefers them.
  void steer(const std::vector<const NodeInfo*>& ranked);
  // The log has a newer record of this epoch, which settles any proposal.
  void on_record();

  Epoch epoch() const { return epoch_; }
  bool takes_calls() const { return is_open_ && !is_stalled_ && !hand_over_; }
  bool has_offered_shard() const { return has_offered_; }
  bool wants_apply() const { return !is_open_ || around_.host.awaits_apply(shard_); }
  // Whether the last steer() found nothing to do.
  bool is_settled() const { return is_settled_; }
  Index pinned() const;
  // The entries that the slowest backup or learner has not acknowledged.
  uint64_t lag() const;

 private:
  struct Tracked {
    std::unique_ptr<Follower> follower;
    Holder holder;
    // Set for a learner whose acknowledgements are required. It is fit to join once it has this.
    std::optional<Index> required_from;
  };

  struct HandOver {
    DiskId to;
    Instant offer_at;
    Instant give_up_at;
  };

  void enrol(const Holder& holder, Index guess);
  bool is_member(DiskId disk) const;
  bool is_required(DiskId disk, const Tracked& tracked) const;
  void dismiss(DiskId disk);

  void choose_learners(const std::vector<const NodeInfo*>& ranked);
  std::vector<Holder> best_set() const;
  void propose(const std::vector<Holder>& set);
  std::optional<DiskId> better_primary() const;
  void hand_over();
  void end_hand_over();
  void check_for_stall();

  ShardId shard_;
  ShardLog& log_;
  Surroundings& around_;
  Epoch epoch_;
  Index no_op_;
  bool is_open_ = false;

  std::map<DiskId, Tracked> followers_;
  uint64_t last_session_ = 0;
  runtime::Round round_;
  runtime::Round confirmed_;
  bool wants_round_ = false;
  Index told_applied_;

  std::vector<DiskId> wanted_;
  std::optional<Record> proposal_;
  Instant propose_again_at_;
  std::optional<HandOver> hand_over_;
  Instant hand_over_after_;
  bool has_offered_ = false;
  std::optional<Instant> blocked_since_;
  bool is_stalled_ = false;
  bool is_settled_ = false;
};

}  // namespace odeon::cluster
