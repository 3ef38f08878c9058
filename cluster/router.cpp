#include "cluster/router.h"

#include "config/log.h"

namespace odeon::cluster {
namespace {

// A call's number is the boot, and below that a count, so that none is ever used twice.
constexpr int kCountBits = 40;

// No client's key starts with a zero.
std::string own_key(const NodeInfo& self, uint64_t number) {
  std::string key(1, '\0');
  storage::append_number(key, self.disk());
  storage::append_number(key, number);
  return key;
}

bool is_safe_to_repeat(const Call& call) { return is_read(call.mode) || !call.retry_key.empty(); }

}  // namespace

Router::Router(const Parts& parts) : parts_{parts}, last_number_{parts.self.boot() << kCountBits} {
  for (auto& [number, call] : parts_.pending.load(parts_.world.store)) {
    enqueue(number, {.call = std::move(call), .may_be_applied = true, .is_pending = true});
  }
}

void Router::take(Call call) {
  const runtime::Limits& limits = parts_.world.limits;
  if (calls_ - parts_.pending.count() >= limits.calls ||
      call_bytes_ >= limits.call_bytes + PendingWrites::kMaxBytes) {
    return parts_.deliveries.answer(call.caller,
                                    {overloaded("the node has too many requests waiting")});
  }
  const Place place{call.entity.shard(), ++last_number_};
  Lane& lane = lanes_[place.shard.value];
  if (lane.entries.size() - lane.pending >= limits.calls_per_entity) {
    return parts_.deliveries.answer(call.caller,
                                    {overloaded("this shard has too many requests waiting")});
  }
  // It may end up pending after it has been sent, and must then be known for the same write.
  if (call.mode == Mode::kWriteOrPend && call.retry_key.empty()) {
    call.retry_key = own_key(parts_.self, place.number);
    call.fingerprint = 0;
  }
  enqueue(place.number, {std::move(call)});

  // Patience runs from when the shard lost its owner, if that was before the call came.
  const Instant now = parts_.world.clock.instant();
  const auto outage = parts_.owners.of(place.shard) ? Instant::duration{}
                                                    : now - parts_.owners.changed_at(place.shard);
  const auto at = std::prev(lane.entries.end());
  if (outage >= parts_.tuning.fallback_patience && fall_back(lane, at)) return;
  if (outage >= parts_.tuning.patience) return give_up(lane, at);
  fallbacks_.push_back({now + parts_.tuning.fallback_patience, place});
}

void Router::enqueue(uint64_t number, Entry entry) {
  ++calls_;
  call_bytes_ += entry.call.body.size();
  Lane& lane = lanes_[entry.call.entity.shard().value];
  lane.pending += entry.is_pending ? 1 : 0;
  lane.entries.emplace_hint(lane.entries.end(), number, std::move(entry));
}

void Router::flush() {
  for (ShardId shard; shard.value < parts_.tuning.shards; shard = shard.next()) {
    if (!lanes_[shard.value].entries.empty()) dispatch(shard);
  }
}

void Router::dispatch(ShardId shard) {
  Lane& lane = lanes_[shard.value];
  const Owner& owner = parts_.owners.of(shard);
  if (owner && owner != lane.sent_to) {
    // The old owner's answers may be just behind the new one's word.
    const auto waited = parts_.world.clock.instant() - parts_.owners.changed_at(shard);
    if (lane.in_flight > 0 && waited < parts_.tuning.stall) return;
    lose_track(lane);
    lane = {.entries = std::move(lane.entries), .pending = lane.pending, .sent_to = owner};
  }
  if (!owner || lane.is_refused || !parts_.transport.can_send(owner.disk)) return;

  auto next = lane.entries.upper_bound(lane.sent_through);
  while (next != lane.entries.end() && lane.in_flight < kMaxInFlightPerLane) {
    const auto at = next++;
    Entry& entry = at->second;
    if (entry.is_pending &&
        parts_.world.clock.now() - entry.call.received_at > PendingWrites::kLife) {
      finish(lane, at, {refuse(TOO_SLOW, "pending_too_long", "it was pending for too long")});
      continue;
    }
    lane.sent_through = at->first;
    ++lane.in_flight;
    entry.ticket = ++last_ticket_;
    in_flight_[entry.ticket] = {shard, at->first};
    parts_.transport.send(owner, entry.ticket, entry.call);
  }
}

void Router::take(uint64_t ticket, Answer answer) {
  const auto sent = in_flight_.find(ticket);
  if (sent == in_flight_.end()) {
    if (const auto read = stale_reads_.extract(ticket)) {
      parts_.deliveries.answer(read.mapped().first, std::move(answer));
    }
    return;
  }
  Lane& lane = lanes_[sent->second.shard.value];
  const auto at = lane.entries.find(sent->second.number);
  Entry& entry = at->second;
  recall(lane, entry);

  const bool is_unknown = !answer.body && answer.body.error().status() == OUTCOME_UNKNOWN;
  if (is_unknown || (!answer.body && is_unavailable(answer.body.error()))) {
    lane.is_refused = true;
    entry.may_be_applied |= is_unknown;
    if (is_unknown && !is_safe_to_repeat(entry.call)) give_up(lane, at);
  } else {
    finish(lane, at, std::move(answer));
  }
}

void Router::on_reset(DiskId disk) {
  for (Lane& lane : lanes_) {
    if (lane.sent_to.disk == disk) lose_track(lane);
  }
}

void Router::recall(Lane& lane, Entry& entry) {
  in_flight_.erase(std::exchange(entry.ticket, 0));
  --lane.in_flight;
}

void Router::lose_track(Lane& lane) {
  lane.is_refused = true;
  for (auto next = lane.entries.begin(); lane.in_flight > 0;) {
    const auto at = next++;
    Entry& entry = at->second;
    if (entry.ticket == 0) continue;
    recall(lane, entry);
    entry.may_be_applied = !is_read(entry.call.mode);
    if (!is_safe_to_repeat(entry.call)) give_up(lane, at);
  }
}

template <typename Act>
void Router::expire(std::deque<Deadline>& deadlines, Act act) {
  const Instant now = parts_.world.clock.instant();
  for (; !deadlines.empty() && deadlines.front().at <= now; deadlines.pop_front()) {
    Lane& lane = lanes_[deadlines.front().place.shard.value];
    const auto at = lane.entries.find(deadlines.front().place.number);
    if (at != lane.entries.end()) act(lane, at, deadlines.front());
  }
}

void Router::tick() {
  const Duration rest = parts_.tuning.patience - parts_.tuning.fallback_patience;
  expire(fallbacks_, [&](Lane& lane, Entries::iterator at, const Deadline& deadline) {
    // One that has an owner is only slow, and is given the rest of the time.
    if (!parts_.owners.of(deadline.place.shard) && fall_back(lane, at)) return;
    deadlines_.push_back({deadline.at + rest, deadline.place});
  });
  expire(deadlines_, [&](Lane& lane, Entries::iterator at, const Deadline& /*deadline*/) {
    if (!fall_back(lane, at)) give_up(lane, at);
  });

  const Instant now = parts_.world.clock.instant();
  while (!stale_reads_.empty() && stale_reads_.begin()->second.second <= now) {
    take(stale_reads_.begin()->first, {unavailable()});
  }
}

bool Router::fall_back(Lane& lane, Entries::iterator at) {
  const Call& call = at->second.call;
  if (call.mode == Mode::kWriteOrPend && parts_.pending.has_room()) {
    parts_.pending.add(at->first, call);
    at->second.is_pending = true;
    ++lane.pending;
    return true;
  }
  if (call.mode != Mode::kReadOrStale) return false;
  const auto copy = parts_.transport.find_copy(call.entity.shard());
  if (!copy) return false;
  const Call read = remove(lane, at);
  stale_reads_[++last_ticket_] = {read.caller,
                                  parts_.world.clock.instant() + parts_.tuning.patience};
  parts_.transport.send({*copy}, last_ticket_, read);
  return true;
}

void Router::give_up(Lane& lane, Entries::iterator at) {
  const Entry& entry = at->second;
  const bool may_be_applied = entry.may_be_applied || entry.ticket != 0;
  finish(lane, at,
         {may_be_applied && !is_read(entry.call.mode) ? outcome_unknown() : unavailable()});
}

void Router::finish(Lane& lane, Entries::iterator at, Answer answer) {
  const uint64_t number = at->first;
  const bool is_pending = at->second.is_pending;
  const Call call = remove(lane, at);
  if (!is_pending) return parts_.deliveries.answer(call.caller, std::move(answer));
  parts_.pending.remove(number, call);
  --lane.pending;
  if (!answer.body) {
    log::info("a pending write to {} {} was refused: {}", call.entity.kind(), call.entity.id(),
              answer.body.error().detail());
  }
}

Call Router::remove(Lane& lane, Entries::iterator at) {
  if (at->second.ticket != 0) recall(lane, at->second);
  Call call = std::move(at->second.call);
  lane.entries.erase(at);
  --calls_;
  call_bytes_ -= call.body.size();
  return call;
}

}  // namespace odeon::cluster
