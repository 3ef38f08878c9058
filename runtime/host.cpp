#include "runtime/host.h"

#include "config/ensure.h"
#include "config/log.h"

namespace odeon::runtime {

Host::Host(const World& world, Cluster& cluster)
    : world_{world}, cluster_{cluster}, seeds_{world.seed} {}

void Host::open(ShardId shard, Index last) {
  ensure(!serves(shard), "a shard was opened twice");
  shards_.at(shard.value) = std::make_unique<Shard>(
      shard, last, world_, cluster_, [this](Output output) { let_out(std::move(output)); });
  touch(shard);
}

void Host::close(ShardId shard) {
  const std::unique_ptr<Shard> closed = std::move(shards_.at(shard.value));
  if (!closed) return;
  ++closings_;
  touched_.reset(shard.value);
  for (Output& output : closed->gate().abandon()) {
    for (Reply& reply : output.replies) {
      reply.answer = {is_read(reply.mode) ? unavailable() : outcome_unknown()};
      answer(std::move(reply));
    }
  }
  give_up(active_.drop(shard));
}

void Host::committed(ShardId shard, Index index) { touch(shard).gate().committed(index); }

void Host::applied(ShardId shard, Index index) { touch(shard).applied(index); }

void Host::confirmed(ShardId shard, Round round) { touch(shard).gate().confirmed(round); }

bool Host::awaits_apply(ShardId shard) const {
  return serves(shard) && shards_.at(shard.value)->has_unapplied_letters();
}

Shard& Host::touch(ShardId shard) {
  ensure(serves(shard), "the shard is not served here");
  touched_.set(shard.value);
  return *shards_.at(shard.value);
}

void Host::take(Call call) {
  if (has_room(active_, call)) take_admitted(std::move(call));
}

void Host::take_admitted(Call call) {
  if (!serves(call.entity.shard())) return cluster_.answer(call.caller, {unavailable()});
  enqueue(active_, std::move(call));
}

void Host::take_stale(Call call) {
  ensure(is_read(call.mode), "a write was sent to a stale copy");
  if (has_room(stale_, call)) enqueue(stale_, std::move(call));
}

bool Host::has_room(Directory& directory, const Call& call) {
  const auto refuse = [&](std::string_view who) {
    cluster_.answer(call.caller,
                    {overloaded(fmt::format("{} has too many requests waiting", who))});
    return false;
  };
  const Limits& limits = world_.limits;
  if (calls_ >= limits.calls || call_bytes_ >= limits.call_bytes) return refuse("the node");
  const Slot* slot = directory.find(call.entity);
  return slot == nullptr || slot->waiting.size() < limits.calls_per_entity ||
         refuse(fmt::format("this {}", call.entity.kind()));
}

void Host::enqueue(Directory& directory, Call call) {
  ++calls_;
  ++calls_of_.at(call.entity.shard().value);
  call_bytes_ += call.body.size();
  const EntityId entity = call.entity;
  directory.enqueue(entity, std::move(call), world_.clock.instant());
}

void Host::take(Mail mail) {
  const ShardId shard = shard_numbered(mail.to());
  if (!serves(shard) || is_mail_paused()) return;
  // Letters are never refused, as that would break their order. Their senders' windows bound them.
  for (ArrivedLetter& arrived : touch(shard).take(std::move(mail))) {
    const EntityId entity = EntityId::decode(arrived.letter.to());
    active_.enqueue(entity, std::move(arrived), world_.clock.instant());
  }
}

void Host::take(const Receipt& receipt) {
  const ShardId shard = shard_numbered(receipt.from());
  if (serves(shard) && !is_mail_paused()) touch(shard).take(receipt);
}

void Host::finish(Outcome outcome) {
  const auto slot_in = [&](Directory& directory) {
    Slot* slot = directory.find(outcome.entity);
    return slot != nullptr && slot->activation == outcome.activation ? slot : nullptr;
  };
  if (Slot* slot = slot_in(active_)) {
    active_.finish(*slot, outcome);
    slot->last_entry = touch(outcome.entity.shard()).record(outcome, slot->last_entry);
    return;
  }
  Slot* copy = slot_in(stale_);
  if (copy != nullptr) stale_.finish(*copy, outcome);
  for (Reply& reply : outcome.replies) {
    // With no slot, the shard was closed during the job, and its writes go nowhere.
    if (copy == nullptr) reply.answer = {unavailable()};
    reply.answer.stale = copy != nullptr;
    answer(std::move(reply));
  }
  give_up(std::move(outcome.left_over));
}

void Host::answer(Reply reply) {
  --calls_;
  --calls_of_.at(reply.shard.value);
  call_bytes_ -= reply.call_bytes;
  cluster_.answer(reply.caller, std::move(reply.answer));
}

void Host::give_up(std::list<Work> unstarted) {
  // Timers and letters are still in the store, for the shard's next owner.
  for (Work& work : unstarted) {
    if (const Call* call = std::get_if<Call>(&work)) {
      answer({call->caller, call->entity.shard(), call->mode, call->body.size(), {unavailable()}});
    }
  }
}

void Host::let_out(Output output) {
  for (Reply& reply : output.replies) answer(std::move(reply));
  if (!output.publication.events.empty()) cluster_.publish(std::move(output.publication));
  for (Receipt& receipt : output.receipts) receipts_.push_back(std::move(receipt));
}

void Host::tick() {
  start_timers();
  for (size_t shard = 0; shard < kShards; ++shard) {
    if (shards_[shard] && shards_[shard]->needs_flush()) touched_.set(shard);
  }
  put_away();
}

void Host::start_timers() {
  const Time now = world_.clock.now();
  size_t budget = world_.limits.timers_per_tick;
  first_timer_shard_ = (first_timer_shard_ + 1) % kShards;
  for (size_t step = 0; step < kShards && budget > 0; ++step) {
    Shard* shard = shards_[(first_timer_shard_ + step) % kShards].get();
    if (shard == nullptr) continue;
    for (auto& [entity, work] : shard->take_due(now, budget)) {
      active_.enqueue(entity, std::move(work), world_.clock.instant());
      --budget;
    }
  }
}

void Host::put_away() {
  const Instant now = world_.clock.instant();
  // An entity is loaded from the store, so it stays until the store has all of its writes.
  active_.trim(world_.limits.entity_bytes, now - world_.limits.idle_time, [this](const Slot& slot) {
    return slot.last_entry <= shards_.at(slot.entity.shard().value)->applied();
  });
  stale_.trim(world_.limits.entity_bytes, now - kStaleCopyLife, [](const Slot&) { return true; });
}

void Host::flush() {
  // Mail between two shards of this node comes straight back, so go on until all is quiet.
  while (touched_.any() || !receipts_.empty()) {
    std::vector<Mail> mail;
    const Instant now = world_.clock.instant();
    const auto touched = std::exchange(touched_, {});
    for (size_t shard = 0; shard < kShards; ++shard) {
      if (touched[shard]) shards_[shard]->flush(now, mail);
    }
    for (Mail& one : mail) cluster_.route(std::move(one));
    for (Receipt& receipt : std::exchange(receipts_, {})) cluster_.route(std::move(receipt));
  }
  start_jobs(active_);
  start_jobs(stale_);
  if (active_.is_crowded(world_.limits.entity_bytes)) put_away();
}

void Host::start_jobs(Directory& directory) {
  if (!directory.has_runnable()) return;
  const bool stale = &directory == &stale_;
  const Time now = world_.clock.now();
  const Instant instant = world_.clock.instant();
  for (Slot* slot : directory.take_runnable()) {
    if (!slot->actor || (stale && instant - slot->spawned_at > kStaleCopyLife)) {
      // A copy's shard may be changed under it by another owner, so it reads a snapshot.
      using Reader = std::shared_ptr<const storage::Reader>;
      Reader store = stale ? world_.store.snapshot() : Reader{Reader{}, &world_.store};
      slot->activation = last_activation_ = last_activation_.next();
      slot->spawned_at = instant;
      slot->actor = world_.stage.spawn(
          std::make_unique<Activation>(slot->entity, slot->activation,
                                       world_.kinds.find(slot->entity.kind()), std::move(store)));
    }
    const Index applied = stale ? Index{} : shards_.at(slot->entity.shard().value)->applied();
    slot->running = slot->waiting.size();
    slot->actor->run({std::exchange(slot->waiting, {}), now, seeds_(), slot->last_entry, applied});
  }
}

}  // namespace odeon::runtime
