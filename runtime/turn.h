// All that an entity can see and do while it handles one command.
//
// The effects of a turn are atomic, and none leaves the node before it is durable. Reads see the
// entity's own earlier writes at once. If the turn throws, it has no effect at all.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/codec.h"
#include "runtime/entity_id.h"
#include "runtime/result.h"
#include "runtime/row.h"

namespace odeon {

struct Outcome;
namespace runtime {
class Activation;
class Overlay;
}  // namespace runtime

class Turn {
 public:
  std::string_view id() const { return entity_.id(); }
  Time now() const { return now_; }
  // When a node first took the command. It is earlier than now() if the command was pending.
  Time received_at() const { return received_at_; }
  // Fit for an id, but not for a secret.
  uint64_t random();

  // Rows

  template <typename M>
  std::optional<M> get(std::string_view key) {
    return decode_if<M>(get_bytes(key));
  }

  // Calls `visit(M&&)` for each row until it returns false. It may read, but not write.
  template <typename M, typename Visit>
  void scan(const Rows& rows, Visit visit) {
    scan_bytes(rows, [&](std::string_view, std::string_view row) { return visit(decode<M>(row)); });
  }

  void put(std::string_view key, const Message& row);
  void erase(std::string_view key);

  // Notes are kept apart from rows. One cannot be scanned, and vanishes at its time for free.

  template <typename M>
  std::optional<M> recall(std::string_view key) {
    return decode_if<M>(get_expiring(kNote, key));
  }

  void note(std::string_view key, const Message& note, Time until);

  // Timers

  // At `due` or soon after, the entity handles `command` once. Replaces a timer of that name.
  void set_timer(std::string_view name, Time due, const Message& command);
  void cancel_timer(std::string_view name);

  // Messages

  // The entity `id` of kind `E` handles `command` exactly once, after what this one sent it before.
  template <typename E>
  void send(std::string_view id, const Message& command) {
    post({E::kKind, id}, command, /*replaceable=*/false);
  }

  // The same, but a later one of the same type to the same entity may replace it while it waits.
  template <typename E>
  void send_latest(std::string_view id, const Message& command) {
    post({E::kKind, id}, command, /*replaceable=*/true);
  }

  // Events

  // Goes to the subscribers of the topic "stream/id". The entity must also answer ReadStream, from
  // which subscribers get what they missed.
  void publish(Event event);

  // Retries

  // A retry with this call's key runs `command` and gets its answer, in place of a stored copy of
  // this one. For answers that hold text which may be deleted.
  void answer_retries_with(const Message& command);

 private:
  friend class runtime::Activation;

  // The parts of an entity's keys.
  static constexpr char kSnapshot = 's';
  static constexpr char kRow = 'r';
  static constexpr char kTimer = 't';
  static constexpr char kNote = 'n';
  static constexpr char kRetry = 'k';

  Turn(const EntityId& entity, runtime::Overlay& overlay, Outcome& outcome, Time now,
       uint64_t& random_state);

  template <typename M>
  static std::optional<M> decode_if(const std::optional<std::string>& bytes) {
    if (!bytes) return std::nullopt;
    return decode<M>(*bytes);
  }

  std::optional<std::string> get_bytes(std::string_view key);
  void scan_bytes(const Rows& rows, const storage::Visitor& visit);
  std::optional<std::string> get_expiring(char part, std::string_view key);
  void put_expiring(char part, std::string_view key, const Message& value, Time until);
  std::optional<Timer> get_timer(std::string_view name);
  void erase_timer(std::string_view name, Time due);
  void post(const EntityId& to, const Message& command, bool replaceable);

  const EntityId& entity_;
  runtime::Overlay& overlay_;
  Outcome& outcome_;
  Time now_;
  Time received_at_;
  uint64_t& random_state_;
  std::optional<RetryRecord> retry_;  // Present while a call with a key runs.
};

Event make_event(std::string_view stream, uint64_t seq, std::string_view type, const Message& data);

// The answer to ReadStream for a stream of current values.
StreamPage current_value(Event event);

}  // namespace odeon
