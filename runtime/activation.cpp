#include "runtime/activation.h"

#include "config/ensure.h"
#include "config/log.h"
#include "config/metrics.h"
#include "runtime/inspection.pb.h"

namespace odeon::runtime {
namespace {

using storage::Space;

// The actor, the host's slot and an empty entity, as measured in a server.
constexpr size_t kBaseBytes = 3 * kKiB;

constexpr int kMaxInspectedItems = 1000;

const metrics::Counter kTurns{"odeon_turns_total", "Turns that entities have taken"};
const metrics::Counter kSetAside{"odeon_set_aside_total",
                                 "Timers and messages that kept failing, and were set aside"};

// Such a refusal invites the caller to try again, so it must not be the key's answer for a day.
bool is_passing(const Refusal& refusal) {
  return refusal.status() == TOO_MANY || refusal.status() == UNAVAILABLE;
}

}  // namespace

Activation::Activation(EntityId entity, ActivationNumber number, const Kind* kind,
                       std::shared_ptr<const storage::Reader> store)
    : id_{std::move(entity)},
      number_{number},
      kind_{kind},
      store_{std::move(store)},
      overlay_{*store_} {}

Outcome Activation::run(Job job) {
  overlay_.begin(job.previous, job.applied);
  Progress progress{{id_, number_}, job.now, job.seed};
  const size_t offered = job.work.size();
  for (size_t turns = 0; turns < kMaxJobTurns && !job.work.empty(); ++turns) {
    std::visit([&](const auto& work) { take(progress, work); }, job.work.front());
    job.work.pop_front();
    if (overlay_.written().size() + progress.reply_bytes >= kMaxJobBytes) break;
  }
  kTurns.add(offered - job.work.size());

  Outcome& outcome = progress.outcome;
  outcome.writes = overlay_.written();
  if (progress.snapshot_changed) {
    // The turns share one entry, so only the last snapshot need be in it.
    const std::string key = id_.key(Space::kEntity, Turn::kSnapshot);
    snapshot_->empty() ? outcome.writes.erase(key) : outcome.writes.put(key, *snapshot_);
  }
  outcome.left_over = std::move(job.work);
  outcome.memory_bytes = kBaseBytes + overlay_.memory_bytes();
  if (entity_) outcome.memory_bytes += 3 * snapshot_->size() + entity_->derived_bytes();
  return std::move(outcome);
}

bool Activation::has_had_turn(const storage::Reader& store, const Call& call) {
  return store.get(call.entity.key(Space::kExpiring, Turn::kRetry, call.retry_key)).has_value();
}

template <typename Body>
std::optional<std::string> Activation::attempt(Progress& job, Mode mode, Body body) {
  Outcome& outcome = job.outcome;
  const size_t written = overlay_.written().size();
  const size_t letters = outcome.letters.size();
  const size_t events = outcome.events.size();
  std::string error = "an exception of no known type";
  try {
    Turn turn{id_, overlay_, outcome, job.now, job.random_state};
    if (!entity_) load(turn);
    body(turn);
    std::string snapshot = entity_->state().SerializeAsString();
    const bool changed = snapshot != *snapshot_;
    ensure(!is_read(mode) || (!changed && overlay_.written().size() == written &&
                              outcome.letters.size() == letters && outcome.events.size() == events),
           "a read had effects");
    job.snapshot_changed |= changed;
    snapshot_ = std::move(snapshot);
    return std::nullopt;
  } catch (const std::exception& thrown) {
    error = thrown.what();
  } catch (...) {  // Whatever an entity throws must not reach its actor.
  }
  overlay_.roll_back(written);
  outcome.letters.resize(letters);
  outcome.events.resize(events);
  entity_.reset();
  return error;
}

void Activation::persevere(Progress& job, const std::string& command, const std::string& body) {
  std::optional<std::string> error;
  for (int attempts = 0; attempts < kAttempts; ++attempts) {
    error = attempt(job, Mode::kWrite, [&](Turn& turn) { dispatch(turn, command, body); });
    if (!error) return;
  }
  log::error("{} {}: {} keeps failing and is set aside: {}", id_.kind(), id_.id(), command, *error);
  kSetAside.add();
  SetAside what;
  what.set_command(command);
  what.set_body(body);
  what.set_error(*error);
  Turn turn{id_, overlay_, job.outcome, job.now, job.random_state};
  overlay_.put(id_.key(Space::kSetAside, Turn::kRow, row('x', to_millis(job.now), turn.random())),
               what.SerializeAsString());
}

void Activation::take(Progress& job, const Call& call) {
  Result<std::string> body;
  const auto error = attempt(job, call.mode, [&](Turn& turn) {
    turn.received_at_ = call.received_at;
    body = call.retry_key.empty() ? dispatch(turn, call.command, call.body)
                                  : dispatch_once(turn, call);
  });
  if (error) {
    log::error("{} {}: {} failed: {}", id_.kind(), id_.id(), call.command, *error);
    body = internal_error();
  }
  job.reply_bytes += body ? body->size() : 0;
  job.outcome.replies.push_back(
      {call.caller, id_.shard(), call.mode, call.body.size(), {std::move(body)}});
}

void Activation::take(Progress& job, const DueTimer& due) {
  ++job.outcome.timers_taken;
  Turn turn{id_, overlay_, job.outcome, job.now, job.random_state};
  std::optional<Timer> timer;
  try {
    timer = turn.get_timer(due.name);
  } catch (const storage::Error& error) {
    log::error("{} {}: a timer cannot be read: {}", id_.kind(), id_.id(), error.what());
    return;  // It stays in the queue, for a restart or another replica.
  }
  // It was cancelled or moved by a turn that the queue had not yet seen.
  if (!timer || from_millis(timer->due()) != due.due) return;

  // Its turn and this erasure are in one entry, and the turn may set it again.
  turn.erase_timer(due.name, due.due);
  persevere(job, timer->command(), timer->body());
}

void Activation::take(Progress& job, const ArrivedLetter& arrived) {
  job.outcome.letters_taken.emplace_back(arrived.from, arrived.letter.number());
  persevere(job, arrived.letter.command(), arrived.letter.body());
}

void Activation::take(Progress& job, const Notice& notice) {
  ++job.outcome.notices_taken;
  persevere(job, notice.command, notice.body);
}

void Activation::load(Turn& turn) {
  ensure(kind_ != nullptr, "this node has no such kind of entity");
  if (!snapshot_) snapshot_ = store_->get(id_.key(Space::kEntity, Turn::kSnapshot)).value_or("");
  auto entity = kind_->make();
  decode_into(entity->state(), *snapshot_);
  // The same state may have other bytes in another version, which must not look like a change.
  snapshot_ = entity->state().SerializeAsString();
  entity->activate(turn);
  entity_ = std::move(entity);
}

Result<std::string> Activation::dispatch(Turn& turn, std::string_view command,
                                         std::string_view body) {
  const auto handler = kind_->handlers.find(command);
  if (handler != kind_->handlers.end()) return handler->second(*entity_, turn, body);
  ensure(command == Inspect::descriptor()->name(), "the entity has no such command");
  return inspect();
}

std::string Activation::inspect() {
  Inspection found;
  found.set_state_type(entity_->state().GetTypeName());
  found.set_state(*snapshot_);
  const auto list = [&](const std::string& prefix, auto& items, auto read) {
    overlay_.scan(storage::prefixed(prefix), storage::Order::kAscending,
                  [&](std::string_view key, std::string_view value) {
                    const bool has_room = items.size() < kMaxInspectedItems;
                    if (has_room) read(key.substr(prefix.size()), value, *items.Add());
                    if (!has_room) found.set_is_cut_short(true);
                    return has_room;
                  });
  };
  list(id_.key(Space::kEntity, Turn::kTimer), *found.mutable_timers(),
       [](std::string_view name, std::string_view value, Inspection::Item& item) {
         const auto timer = decode<Timer>(value);
         item.set_name(std::string{name});
         item.set_time(timer.due());
         item.set_command(timer.command());
         item.set_body(timer.body());
       });
  list(id_.key(Space::kSetAside, Turn::kRow, row('x')), *found.mutable_set_aside(),
       [](std::string_view when, std::string_view value, Inspection::Item& item) {
         const auto what = decode<SetAside>(value);
         item.set_time(static_cast<int64_t>(storage::read_number(when)));
         item.set_command(what.command());
         item.set_body(what.body());
         item.set_error(what.error());
       });
  return found.SerializeAsString();
}

Result<std::string> Activation::dispatch_once(Turn& turn, const Call& call) {
  if (const auto stored = turn.get_expiring(Turn::kRetry, call.retry_key)) {
    const auto record = decode<RetryRecord>(*stored);
    if (record.fingerprint() != call.fingerprint) {
      return refuse(UNPROCESSABLE, "idempotency_key_reused",
                    "this idempotency key was first used for another request");
    }
    if (record.has_refusal()) return Refused{record.refusal()};
    if (record.command().empty()) return record.body();
    return dispatch(turn, record.command(), record.body());
  }

  RetryRecord& record = turn.retry_.emplace();
  auto body = dispatch(turn, call.command, call.body);
  if (!body && is_passing(body.error())) return body;
  record.set_fingerprint(call.fingerprint);
  if (!body) *record.mutable_refusal() = body.error();
  if (body && record.command().empty()) record.set_body(*body);
  turn.put_expiring(Turn::kRetry, call.retry_key, record, turn.now() + kRetryWindow);
  return body;
}

}  // namespace odeon::runtime
