#include "runtime/shard.h"

#include <utility>

namespace odeon::runtime {

Shard::Shard(ShardId id, Index last, const World& world, Cluster& cluster, Gate::Exit exit)
    : id_{id},
      cluster_{cluster},
      last_{last},
      applied_{last},
      gate_{last, std::move(exit)},
      timers_{world.store, id},
      outbox_{world.store, id},
      inbox_{world.store, id, cluster.has_one_log()},
      roll_call_{world.store, id, world.kinds, entry_} {}

Index Shard::record(Outcome& outcome, Index previous) {
  const bool writes =
      !outcome.writes.empty() || !outcome.letters.empty() || !outcome.letters_taken.empty();
  const Index entry = writes ? last_.next() : previous;

  entry_.append(std::move(outcome.writes));
  is_entry_owed_ |= writes;
  std::vector<Letter> held_back;
  for (Letter& letter : outcome.letters) {
    outbox_.write(letter, entry, entry_);
    if (!cluster_.has_one_log() || !outbox_.release_early(letter))
      held_back.push_back(std::move(letter));
  }
  for (const auto& [from, number] : outcome.letters_taken) inbox_.finish(from, number);
  roll_call_.finish(outcome.notices_taken);

  if (!held_back.empty() || outcome.earliest_timer_set || outcome.timers_taken > 0) {
    unapplied_letters_ += held_back.size();
    Sequel sequel{entry, std::move(held_back), outcome.earliest_timer_set, outcome.timers_taken};
    entry <= applied_ ? carry_out(sequel) : sequels_.push_back(std::move(sequel));
  }

  if (!outcome.replies.empty() || !outcome.events.empty()) {
    // A commit that comes after the turns confirms the owner as well as a round would.
    gate_.pass({entry,
                writes ? Round{} : cluster_.confirm_read(id_),
                std::move(outcome.replies),
                {outcome.entity, std::move(outcome.events)}});
  }
  if (entry_.size() >= kFullEntryBytes) seal();
  return entry;
}

std::vector<std::pair<EntityId, Work>> Shard::take_due(Time now, size_t most) {
  auto due = timers_.take_due(now, most);
  return due.empty() ? roll_call_.take(most, entry_) : std::move(due);
}

void Shard::flush(Instant now, std::vector<Mail>& mail) {
  seal();
  outbox_.collect(now, mail);
}

void Shard::seal() {
  std::vector<Receipt> receipts = inbox_.seal(entry_);
  if (std::exchange(is_entry_owed_, false) || !entry_.empty()) {
    last_ = last_.next();
    cluster_.commit(id_, last_, std::exchange(entry_, {}));
  }
  if (receipts.empty()) return;
  gate_.pass({.entry = cluster_.has_one_log() ? Index{} : last_, .receipts = std::move(receipts)});
}

void Shard::applied(Index index) {
  applied_ = index;
  for (; !sequels_.empty() && sequels_.front().entry <= index; sequels_.pop_front()) {
    carry_out(sequels_.front());
  }
}

void Shard::carry_out(Sequel& sequel) {
  unapplied_letters_ -= sequel.letters.size();
  for (Letter& letter : sequel.letters) outbox_.release(std::move(letter));
  if (sequel.earliest_timer) timers_.add(*sequel.earliest_timer);
  timers_.settle(sequel.timers_taken);
}

}  // namespace odeon::runtime
