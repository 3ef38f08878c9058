#include "cluster/follower.h"

namespace odeon::cluster {

Follower::Follower(Session session, Index guess, const ShardLog& log, Surroundings& around)
    : session_{session}, log_{log}, around_{around}, next_{guess.next()} {}

void Follower::take(const ShardMessage& message) {
  if (message.session() != session_.number) return;
  if (message.has_ack()) take(message.ack());
  if (message.has_chunk_ack() && snapshot_) is_lost_ |= !snapshot_->take(message.chunk_ack());
  if (message.has_mismatch() && message.mismatch().attempt() == attempt_) {
    ++attempt_;
    next_ = std::max(matched_, Index{message.mismatch().matched()}).next();
    in_flight_.clear();
    bytes_in_flight_ = 0;
    ask_at_ = {};
  }
}

void Follower::take(const Ack& ack) {
  has_acked_ = true;
  matched_ = std::max(matched_, Index{ack.matched()});
  round_ = std::max(round_, runtime::Round{ack.round()});
  next_ = std::max(next_, matched_.next());
  if (snapshot_ && matched_ >= snapshot_->index()) snapshot_.reset();
  for (; !in_flight_.empty() && in_flight_.front().first <= matched_; in_flight_.pop_front()) {
    bytes_in_flight_ -= in_flight_.front().second;
  }
  awaits_reply_ = matched_.next() < next_ || round_ < told_round_;
  ask_at_ = around_.now + around_.tuning.resend;
}

void Follower::flush(runtime::Round round, bool tells_commit) {
  if (const Peer* peer = tells_commit ? around_.peers.find(session_.to) : nullptr) {
    // It may have restarted, and a commit mark is kept only once it has been applied.
    if (std::exchange(told_over_, peer->port) != peer->port) told_commit_ = {};
  }
  const size_t window = around_.tuning.window_bytes;
  const bool has_entries = next_ <= log_.last() && bytes_in_flight_ < window;
  const bool must_ask = awaits_reply_ && around_.now >= ask_at_;
  const bool has_news = round > told_round_ || (tells_commit && log_.committed() > told_commit_);
  const bool needs_snapshot = snapshot_ || next_ <= log_.base();
  if (!has_entries && !must_ask && !has_news && !needs_snapshot) return;
  if (!around_.peers.is_available(session_.to) || around_.peers.is_congested(session_.to)) return;
  if (needs_snapshot) return send_snapshot();
  send_append(round, has_entries ? window - bytes_in_flight_ : 0);
}

void Follower::send_snapshot() {
  if (!snapshot_ && around_.allowance.snapshots >= Allowance::kMaxSnapshots) return;
  if (!snapshot_) snapshot_.emplace(session_.shard, around_);
  if (const Chunk* chunk = snapshot_->next()) *message()->mutable_chunk() = *chunk;
}

void Follower::send_append(runtime::Round round, size_t room) {
  Append& append = *message()->mutable_append();
  append.set_previous_index(next_.previous().value);
  append.set_previous_epoch(log_.epoch_at(next_.previous()).value);
  append.set_commit(log_.committed().value);
  append.set_round(round.value);
  append.set_attempt(attempt_);
  told_commit_ = log_.committed();
  told_round_ = round;
  if (!std::exchange(awaits_reply_, true) || around_.now >= ask_at_) {
    ask_at_ = around_.now + around_.tuning.resend;
  }
  if (room == 0) return;

  size_t bytes = 0;
  log_.read(next_, [&](std::string_view entry) {
    append.add_entries(entry.data(), entry.size());
    next_ = next_.next();
    return (bytes += entry.size()) < room;
  });
  in_flight_.emplace_back(next_.previous(), bytes);
  bytes_in_flight_ += bytes;
}

ShardMessage* Follower::message() {
  return around_.message_to(session_.to, session_.shard, session_.epoch, session_.number);
}

}  // namespace odeon::cluster
