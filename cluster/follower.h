// The primary's side of one backup or learner: what it has, and what to send it next.
//
// Entries are sent without waiting, up to a window. Nothing is sent twice on a guess: after a
// silence an empty Append asks where the follower stands, and a Mismatch says where to go back to.
#pragma once

#include "cluster/shard_log.h"
#include "cluster/snapshot_sender.h"

namespace odeon::cluster {

class Follower {
 public:
  // One spell of sending to one node.
  struct Session {
    ShardId shard;
    Epoch epoch;
    DiskId to;
    uint64_t number = 0;
  };

  // It starts from the guess that the follower has the log up to `guess`.
  Follower(Session session, Index guess, const ShardLog& log, Surroundings& around);

  // An Ack, a Mismatch or a ChunkAck.
  void take(const ShardMessage& message);
  // The commit mark rides on entries, and goes alone only when `tells_commit`.
  void flush(runtime::Round round, bool tells_commit);

  Index matched() const { return matched_; }
  runtime::Round round() const { return round_; }
  // It has acknowledged in this session, and been sent the whole log.
  bool is_streaming() const { return has_acked_ && !snapshot_ && next_ > log_.last(); }
  // The log must be kept after this.
  Index pinned() const { return snapshot_ ? snapshot_->index() : matched_; }
  // It restarted in the middle of a snapshot, and needs a new session.
  bool is_lost() const { return is_lost_; }

 private:
  void take(const Ack& ack);
  void send_snapshot();
  void send_append(runtime::Round round, size_t room);
  ShardMessage* message();

  Session session_;
  const ShardLog& log_;
  Surroundings& around_;

  Index matched_;
  runtime::Round round_;
  bool has_acked_ = false;
  bool is_lost_ = false;

  Index next_;
  uint64_t attempt_ = 0;  // Counts the times that `next_` has gone back.
  Index told_commit_;
  Port told_over_;  // The link's, at the time.
  runtime::Round told_round_;
  bool awaits_reply_ = true;
  Instant ask_at_;
  std::deque<std::pair<Index, size_t>> in_flight_;
  size_t bytes_in_flight_ = 0;
  std::optional<SnapshotSender> snapshot_;
};

}  // namespace odeon::cluster
