#include "runtime/turn.h"

#include "runtime/job.h"
#include "runtime/overlay.h"
#include "runtime/timer_queue.h"

namespace odeon {

using storage::Space;

Turn::Turn(const EntityId& entity, runtime::Overlay& overlay, Outcome& outcome, Time now,
           uint64_t& random_state)
    : entity_{entity},
      overlay_{overlay},
      outcome_{outcome},
      now_{now},
      received_at_{now},
      random_state_{random_state} {}

// SplitMix64, whose state is one word and needs no set-up for each job.
uint64_t Turn::random() {
  uint64_t mixed = random_state_ += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

std::optional<std::string> Turn::get_bytes(std::string_view key) {
  return overlay_.get(entity_.key(Space::kEntity, kRow, key));
}

void Turn::scan_bytes(const Rows& rows, const storage::Visitor& visit) {
  overlay_.scan({entity_.key(Space::kEntity, kRow, rows.range.begin),
                 entity_.key(Space::kEntity, kRow, rows.range.end)},
                rows.is_descending ? storage::Order::kDescending : storage::Order::kAscending,
                visit);
}

void Turn::put(std::string_view key, const Message& row) {
  overlay_.put(entity_.key(Space::kEntity, kRow, key), row.SerializeAsString());
}

void Turn::erase(std::string_view key) { overlay_.erase(entity_.key(Space::kEntity, kRow, key)); }

void Turn::note(std::string_view key, const Message& note, Time until) {
  put_expiring(kNote, key, note, until);
}

std::optional<std::string> Turn::get_expiring(char part, std::string_view key) {
  auto stored = overlay_.get(entity_.key(Space::kExpiring, part, key));
  if (!stored || static_cast<int64_t>(storage::read_number(*stored)) <= to_millis(now_)) {
    return std::nullopt;
  }
  stored->erase(0, storage::kNumberSize);
  return stored;
}

void Turn::put_expiring(char part, std::string_view key, const Message& value, Time until) {
  std::string stored;
  storage::append_number(stored, to_millis(until));
  value.AppendToString(&stored);
  overlay_.put(entity_.key(Space::kExpiring, part, key), stored);
}

void Turn::set_timer(std::string_view name, Time due, const Message& command) {
  cancel_timer(name);
  due = std::max(due, Time{});
  Timer timer;
  timer.set_due(to_millis(due));
  timer.set_command(command_name(command));
  timer.set_body(command.SerializeAsString());
  overlay_.put(entity_.key(Space::kEntity, kTimer, name), timer.SerializeAsString());
  overlay_.put(runtime::TimerQueue::key(entity_, name, due), {});
  outcome_.earliest_timer_set = std::min(outcome_.earliest_timer_set.value_or(due), due);
}

void Turn::cancel_timer(std::string_view name) {
  if (const auto timer = get_timer(name)) erase_timer(name, from_millis(timer->due()));
}

std::optional<Timer> Turn::get_timer(std::string_view name) {
  return decode_if<Timer>(overlay_.get(entity_.key(Space::kEntity, kTimer, name)));
}

void Turn::erase_timer(std::string_view name, Time due) {
  overlay_.erase(entity_.key(Space::kEntity, kTimer, name));
  overlay_.erase(runtime::TimerQueue::key(entity_, name, due));
}

void Turn::post(const EntityId& to, const Message& command, bool replaceable) {
  Letter& letter = outcome_.letters.emplace_back();
  letter.set_to(to.encoded());
  letter.set_command(command_name(command));
  letter.set_body(command.SerializeAsString());
  if (replaceable) letter.set_replaceable_by(entity_.encoded());
}

void Turn::publish(Event event) { outcome_.events.push_back(std::move(event)); }

void Turn::answer_retries_with(const Message& command) {
  if (!retry_) return;
  retry_->set_command(command_name(command));
  retry_->set_body(command.SerializeAsString());
}

Event make_event(std::string_view stream, uint64_t seq, std::string_view type,
                 const Message& data) {
  Event event;
  event.set_stream(stream.data(), stream.size());
  event.set_seq(seq);
  event.set_type(type.data(), type.size());
  data.SerializeToString(event.mutable_data());
  return event;
}

StreamPage current_value(Event event) {
  StreamPage page;
  page.set_first(event.seq());
  page.set_last(event.seq());
  *page.add_events() = std::move(event);
  return page;
}

}  // namespace odeon
