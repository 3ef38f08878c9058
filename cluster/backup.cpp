#include "cluster/backup.h"

#include "cluster/snapshot_sender.h"
#include "config/log.h"

namespace odeon::cluster {

void Backup::take(DiskId from, const ShardMessage& message) {
  if (!admit(from, message)) return;
  heard_at_ = around_.now;
  if (message.has_append()) take(message.append());
  if (message.has_chunk()) take(message.chunk());
  // A drop has a session of its own, so nothing that was sent before it is heeded after.
  if (message.has_drop()) log_.wipe();
}

bool Backup::admit(DiskId from, const ShardMessage& message) {
  const std::pair session{Epoch{message.epoch()}, message.session()};
  const std::pair promised{log_.promised(), log_.session()};
  if (session.first < promised.first) {
    if (auto* notice = around_.message_to(from, shard_, promised.first, 0)) {
      notice->mutable_deposed();
    }
  }
  if (session < promised) return false;
  if (session > promised) log_.promise(session.first, session.second);
  if (session != session_) {
    if (log_.is_installing()) log_.wipe();
    session_ = session;
    primary_ = from;
    matched_ = log_.committed();
    round_ = next_chunk_ = 0;
    replies_.clear();
  }
  return true;
}

void Backup::take(const Append& append) {
  if (log_.is_installing()) return;
  Index index{append.previous_index()};
  if (!log_.holds({index, {append.previous_epoch()}})) {
    if (auto* message = reply()) {
      message->mutable_mismatch()->set_attempt(append.attempt());
      message->mutable_mismatch()->set_matched(matched_.value);
    }
    return;
  }
  for (const std::string& entry : append.entries()) {
    index = index.next();
    if (log_.holds({index, ShardLog::epoch_of(entry)})) continue;
    // Only a proven mismatch cuts the log. What lies beyond the commit mark may be committed.
    log_.truncate_after(index.previous());
    log_.append(entry);
  }
  matched_ = std::max(matched_, index);
  round_ = std::max(round_, append.round());
  log_.commit(std::min(Index{append.commit()}, matched_));
  replies_.push_back({log_.ticket(), matched_, round_});
}

void Backup::take(const Chunk& chunk) {
  const Position position{{chunk.index()}, {chunk.epoch()}};
  // One that holds that entry may be in the in-sync set, and must keep all that it has.
  if (log_.holds(position)) {
    matched_ = std::max(matched_, position.index);
    return replies_.push_back({log_.ticket(), matched_, round_});
  }
  if (chunk.number() == next_chunk_) {
    const uint64_t checksum = checksum_of(chunk, next_chunk_ == 0 ? 0 : checksum_);
    if (checksum != chunk.checksum()) {
      return log::error("a part of shard {} came damaged, and is not installed", shard_.value);
    }
    if (next_chunk_++ == 0) log_.begin_install();
    checksum_ = checksum;
    matched_ = {};
    log_.install(chunk.writes());
    if (chunk.last()) {
      log_.end_install(position);
      matched_ = position.index;
      return replies_.push_back({log_.ticket(), matched_, round_});
    }
  }
  replies_.push_back({.after = log_.ticket(), .next_chunk = next_chunk_});
}

void Backup::flush() {
  std::optional<Reply> latest;
  while (!replies_.empty() && around_.disk.is_durable(replies_.front().after)) {
    latest = replies_.front();
    replies_.pop_front();
  }
  ShardMessage* message = latest ? reply() : nullptr;
  if (message == nullptr) return;
  if (latest->next_chunk) return message->mutable_chunk_ack()->set_next(*latest->next_chunk);
  message->mutable_ack()->set_matched(latest->matched.value);
  message->mutable_ack()->set_round(latest->round);
}

ShardMessage* Backup::reply() {
  return around_.message_to(primary_, shard_, session_.first, session_.second);
}

}  // namespace odeon::cluster
