#include "runtime/standalone.h"

#include "config/log.h"

namespace odeon::runtime {
namespace {

// With no log to replay, the stored position serves only to keep indexes from being used twice. So
// it is written this far ahead, and seldom.
constexpr uint64_t kIndexesAhead = 1024;

}  // namespace

Standalone::Standalone(const World& world)
    : world_{world}, host_{world, *this}, deliveries_{world.stage} {
  for (ShardId shard; shard.value < kShards; shard = shard.next()) {
    host_.open(shard, stored_applied_[shard.value] = read_applied(world.store, shard).index);
  }
}

void Standalone::take(Requests requests) {
  for (const Watch& watch : requests.watches) audience_.set(requests.port, watch);
  for (Call& call : requests.calls) {
    if (!failed_) {
      host_.take(std::move(call));
    } else if (is_read(call.mode)) {
      host_.take_stale(std::move(call));
    } else {
      answer(call.caller, {storage_failed()});
    }
  }
}

void Standalone::commit(ShardId shard, Index index, storage::Writes entry) {
  writes_.append(std::move(entry));
  next_.entries[shard.value] = index;
  if (!next_since_) next_since_ = world_.clock.instant();
  if (Index& stored = stored_applied_[shard.value]; index > stored) {
    stored = {index.value + kIndexesAhead};
    write_applied(writes_, shard, {stored, {}});
  }
}

void Standalone::route(Mail mail) {
  awaited_.set(size_t{mail.from()} * kShards + mail.to());
  host_.take(std::move(mail));
}

void Standalone::route(Receipt receipt) {
  awaited_.reset(size_t{receipt.from()} * kShards + receipt.to());
  host_.take(receipt);
}

void Standalone::written(storage::Ticket ticket) {
  for (; !submitted_.empty() && submitted_.front().ticket <= ticket; submitted_.pop_front()) {
    for (ShardId shard; shard.value < kShards; shard = shard.next()) {
      const Index index = submitted_.front().entries[shard.value];
      if (index == Index{}) continue;
      host_.committed(shard, index);
      host_.applied(shard, index);
    }
  }
}

void Standalone::write_failed(const std::string& cause) {
  log::error("the disk failed, and writes are refused until it is mended and Odeon restarted: {}",
             cause);
  failed_ = true;
  writes_ = {};
  next_since_.reset();
  submitted_.clear();
  for (ShardId shard; shard.value < kShards; shard = shard.next()) host_.close(shard);
}

void Standalone::answer(Caller caller, Answer answer) {
  if (!answer.body && is_unavailable(answer.body.error())) answer = {storage_failed()};
  deliveries_.answer(caller, std::move(answer));
}

void Standalone::publish(Publication publication) {
  deliveries_.publish(audience_, std::move(publication));
}

void Standalone::tick() {
  host_.tick();
  for (Publication& count : audience_.take_counts(world_.clock.now())) publish(std::move(count));
}

void Standalone::flush() {
  host_.flush();
  if (next_since_ &&
      (awaited_.none() || world_.clock.instant() - *next_since_ >= kMaxWaitForLetters)) {
    next_since_.reset();
    awaited_.reset();
    next_.ticket = world_.writer.submit(std::exchange(writes_, {}));
    submitted_.push_back(std::exchange(next_, {}));
  }
  deliveries_.flush();
}

}  // namespace odeon::runtime
