// Runs the entities of the shards that this node owns.
//
// It activates an entity when there is work for it, hands the work to its actor as jobs, and passes
// each outcome to the entity's shard. It is a state machine, driven by a Node. Which shards it owns
// and when an entry is committed are for the Cluster to say.
#pragma once

#include <array>
#include <bitset>
#include <random>

#include "runtime/directory.h"
#include "runtime/shard.h"

namespace odeon::runtime {

class Host {
 public:
  // How long one copy of an entity answers stale reads before a fresher one replaces it.
  static constexpr Duration kStaleCopyLife{1000};

  Host(const World& world, Cluster& cluster);

  // Starts to serve a shard. All of its log, up to `last`, must be committed and applied.
  void open(ShardId shard, Index last);
  // Stops, and drops the shard's activations. Calls whose turns are in the log are answered
  // "outcome unknown", and the others "unavailable".
  void close(ShardId shard);
  bool serves(ShardId shard) const { return shards_.at(shard.value) != nullptr; }

  void committed(ShardId shard, Index index);
  void applied(ShardId shard, Index index);
  void confirmed(ShardId shard, Round round);
  // Whether applying the shard's committed entries at once would let letters go.
  bool awaits_apply(ShardId shard) const;

  // Whether any of the shard's calls has no answer yet.
  bool has_calls(ShardId shard) const { return calls_of_.at(shard.value) > 0; }

  // A call for a shard that is not served is answered "unavailable".
  void take(Call call);
  // The same, for a call that a cluster has counted toward the bounds of the node that it came to.
  void take_admitted(Call call);
  // Answers a read from this node's copy of the shard, however old that is.
  void take_stale(Call call);
  // These two are dropped if the shard is not served or mail is paused, and will come again.
  void take(Mail mail);
  void take(const Receipt& receipt);
  void pause_mail(Duration time) { mail_paused_until_ = world_.clock.instant() + time; }
  bool is_mail_paused() const { return world_.clock.instant() < mail_paused_until_; }

  void finish(Outcome outcome);
  void tick();
  void flush();

  // One that is served.
  Shard& shard(ShardId shard) { return *shards_.at(shard.value); }
  // Counts the times that a shard has been closed.
  uint64_t closings() const { return closings_; }
  const Directory& active() const { return active_; }
  size_t unanswered_calls() const { return calls_; }

 private:
  Shard& touch(ShardId shard);
  // If there is none, it has answered the call.
  bool has_room(Directory& directory, const Call& call);
  void enqueue(Directory& directory, Call call);
  void answer(Reply reply);
  void give_up(std::list<Work> unstarted);
  void let_out(Output output);
  void start_jobs(Directory& directory);
  void start_timers();
  void put_away();

  const World& world_;
  Cluster& cluster_;
  std::array<std::unique_ptr<Shard>, kShards> shards_;
  std::bitset<kShards> touched_;  // Those that may have something to flush.
  Directory active_;
  Directory stale_;
  ActivationNumber last_activation_;
  std::mt19937_64 seeds_;

  size_t calls_ = 0;
  std::array<size_t, kShards> calls_of_{};
  size_t call_bytes_ = 0;
  std::vector<Receipt> receipts_;
  size_t first_timer_shard_ = 0;
  uint64_t closings_ = 0;
  Instant mail_paused_until_;
};

}  // namespace odeon::runtime
