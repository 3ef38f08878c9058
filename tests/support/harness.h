// Runs any entities on the real runtime, with a virtual clock and no threads or sockets.
//
//   Harness harness{kinds};
//   EXPECT_EQ(harness.call<Counter>("a", add)->total(), 1);
//   harness.advance(15min);
//   harness.restart();
#pragma once

#include <map>

#include "runtime/standalone.h"
#include "tests/support/machine.h"

namespace odeon::test {

class Harness {
 public:
  explicit Harness(Kinds kinds, runtime::Limits limits = {});

  // Runs the call, and all that follows from it at once, to the end.
  template <typename E, typename Command>
  Result<ReplyTo<E, Command>> call(std::string_view id, const Command& command,
                                   const std::string& idempotency_key = {}) {
    const uint64_t number = start<E>(id, command, idempotency_key);
    settle();
    return answer(number).value().body.map(decode<ReplyTo<E, Command>>);
  }

  // Moves the clock in one jump, and runs what has come due.
  void advance(Duration by);
  // Cuts the power and starts again, with other kinds if they are given.
  void restart(size_t surviving_writes = 0, std::optional<Kinds> kinds = {});
  Time now() const { return clock_.now(); }

  // The events that have left the entity since it was first called.
  template <typename E>
  std::vector<Event>& events(std::string_view id) {
    return events_[EntityId{E::kKind, id}.encoded()];
  }

  // For tests that decide the order of things themselves

  // Only hands the call over. Returns its number, for answer().
  template <typename E>
  uint64_t start(std::string_view id, const Message& command, const std::string& key = {},
                 Mode mode = Mode::kWrite) {
    return start(Call::to({E::kKind, id}, command, mode), key);
  }

  uint64_t start(Call call, const std::string& idempotency_key);
  std::optional<Answer> answer(uint64_t number) const;
  // Runs every turn that can run without the disk.
  void run_turns();
  // Runs turns, fsyncs and ticks until nothing more happens.
  void settle();

  Machine& machine() { return machine_; }
  VirtualClock& clock() { return clock_; }
  const runtime::Host& host() { return machine_.node().host(); }

 private:
  void boot();
  void take(Delivery delivery);

  Kinds kinds_;
  VirtualClock clock_;
  Machine machine_;
  uint64_t calls_ = 0;
  std::map<uint64_t, Answer> answers_;
  std::map<std::string, std::vector<Event>> events_;
};

}  // namespace odeon::test
