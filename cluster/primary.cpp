#include "cluster/primary.h"

#include "config/ensure.h"

namespace odeon::cluster {

Primary::Primary(ShardId shard, ShardLog& log, Surroundings& around)
    : shard_{shard}, log_{log}, around_{around}, epoch_{log.record().epoch()} {
  log_.promise(epoch_, 0);
  for (const Holder& holder : log_.record().in_sync()) {
    if (holder.disk() != around_.peers.self().disk()) enrol(holder, log_.last());
  }
  log_.append(ShardLog::make_entry(epoch_, {}));
  no_op_ = log_.last();
}

Primary::~Primary() {
  end_hand_over();
  around_.host.close(shard_);
}

void Primary::enrol(const Holder& holder, Index guess) {
  const DiskId disk{holder.disk()};
  const Follower::Session session{shard_, epoch_, disk, ++last_session_};
  followers_[disk] = {std::make_unique<Follower>(session, guess, log_, around_), holder};
}

void Primary::append(Index index, const storage::Writes& writes) {
  ensure(index == log_.last().next(), "the host and the log disagree");
  log_.append(ShardLog::make_entry(epoch_, writes.bytes()));
}

runtime::Round Primary::confirm_read() {
  wants_round_ = true;
  return round_.next();
}

void Primary::take(DiskId from, const ShardMessage& message) {
  if (message.has_may_drop()) return dismiss(from);
  const auto found = followers_.find(from);
  if (found == followers_.end() || message.epoch() != epoch_.value) return;
  found->second.follower->take(message);
  advance();
}

// A copy is dropped only on the primary's word, as no one else knows who is about to join.
void Primary::dismiss(DiskId disk) {
  if (!is_settled_ || followers_.contains(disk)) return;
  if (auto* message = around_.message_to(disk, shard_, epoch_, ++last_session_)) {
    message->mutable_drop();
  }
}

bool Primary::is_member(DiskId disk) const {
  return is_in_sync(log_.record(), disk) || (proposal_ && is_in_sync(*proposal_, disk));
}

bool Primary::is_required(DiskId disk, const Tracked& tracked) const {
  return tracked.required_from || is_member(disk);
}

void Primary::advance() {
  Index commit = log_.durable();
  runtime::Round confirmed = round_;
  for (const auto& [disk, tracked] : followers_) {
    if (!is_required(disk, tracked)) continue;
    commit = std::min(commit, tracked.follower->matched());
    confirmed = std::min(confirmed, tracked.follower->round());
  }

  runtime::Host& host = around_.host;
  if (commit >= no_op_ && commit > log_.committed()) {
    log_.commit(commit);
    if (is_open_) host.committed(shard_, commit);
  }
  // Entities are loaded from the store, so all that earlier primaries wrote must be in it.
  if (!is_open_ && log_.applied() == no_op_) {
    is_open_ = true;
    host.open(shard_, no_op_);
  }
  if (!is_open_) return;
  if (log_.applied() > told_applied_) host.applied(shard_, told_applied_ = log_.applied());
  if (confirmed > confirmed_) host.confirmed(shard_, confirmed_ = confirmed);
}

void Primary::flush(bool is_tick) {
  if (std::exchange(wants_round_, false)) {
    round_ = round_.next();
    advance();  // With no other member, that is all that a round takes.
  }
  for (auto& [disk, tracked] : followers_) tracked.follower->flush(round_, is_tick);
}

uint64_t Primary::lag() const {
  Index least = log_.last();
  for (const auto& [disk, tracked] : followers_)
    least = std::min(least, tracked.follower->matched());
  return log_.last().value - least.value;
}

Index Primary::pinned() const {
  Index pinned = log_.last();
  for (const auto& [disk, tracked] : followers_) {
    pinned = std::min(pinned, tracked.follower->pinned());
  }
  return pinned;
}

}  // namespace odeon::cluster
