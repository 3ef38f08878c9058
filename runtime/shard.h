// A shard that this node owns: the head of its log, and all that waits on that log.
//
// The turns that finish between two flushes make up one entry. Their output is let go when it is
// committed. Their letters and timers are acted on when it is applied, as both are read back from
// the store. Where all shards have one log, letters leave at once.
#pragma once

#include <deque>

#include "runtime/gate.h"
#include "runtime/inbox.h"
#include "runtime/outbox.h"
#include "runtime/roll_call.h"
#include "runtime/timer_queue.h"
#include "runtime/world.h"

namespace odeon::runtime {

class Shard {
 public:
  // An entry is closed early once it is this large.
  static constexpr size_t kFullEntryBytes = 512 * kKiB;

  // The last entry at some moment, and a round that began after it.
  struct Milestone {
    Index entry;
    Round round;
  };

  // The store must include every entry up to `last`.
  Shard(ShardId id, Index last, const World& world, Cluster& cluster, Gate::Exit exit);

  // Puts a job's effects into the log and its output at the gate. `previous` is the last entry that
  // holds writes of that entity. Returns the one that now is.
  Index record(Outcome& outcome, Index previous);
  std::vector<ArrivedLetter> take(Mail mail) { return inbox_.take(std::move(mail)); }
  void take(const Receipt& receipt) { outbox_.take(receipt, entry_); }

  // At most `most` of the timers that are due and the notices that are owed.
  std::vector<std::pair<EntityId, Work>> take_due(Time now, size_t most);

  // Commits the open entry, and adds to `mail` what is ready to be sent.
  void flush(Instant now, std::vector<Mail>& mail);
  void applied(Index index);

  Milestone milestone() { return {last_, cluster_.confirm_read(id_)}; }
  bool has_passed(Milestone milestone) const {
    return applied_ >= milestone.entry && gate_.confirmed() >= milestone.round;
  }

  Index applied() const { return applied_; }
  // Whether letters wait for a committed entry to be applied.
  bool has_unapplied_letters() const { return unapplied_letters_ > 0; }
  bool needs_flush() const { return !outbox_.idle() || !entry_.empty(); }
  Gate& gate() { return gate_; }

 private:
  // What follows once an entry is applied.
  struct Sequel {
    Index entry;
    std::vector<Letter> letters;
    std::optional<Time> earliest_timer;
    size_t timers_taken = 0;
  };

  void seal();
  void carry_out(Sequel& sequel);

  ShardId id_;
  Cluster& cluster_;
  Index last_;  // The open entry comes after it.
  Index applied_;
  storage::Writes entry_;
  bool is_entry_owed_ = false;  // Turns depend on it, even if it is empty.
  std::deque<Sequel> sequels_;
  size_t unapplied_letters_ = 0;

  Gate gate_;
  TimerQueue timers_;
  Outbox outbox_;
  Inbox inbox_;
  RollCall roll_call_;
};

}  // namespace odeon::runtime
