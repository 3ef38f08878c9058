#include "tests/support/harness.h"

#include "config/ensure.h"

namespace odeon::test {

Harness::Harness(Kinds kinds, runtime::Limits limits)
    : kinds_{std::move(kinds)},
      machine_{kinds_, clock_, limits, /*seed=*/1,
               [this](Port /*port*/, Delivery delivery) { take(std::move(delivery)); }} {
  boot();
}

void Harness::boot() {
  machine_.boot([](const auto& world) { return std::make_unique<runtime::Standalone>(world); });
  Requests requests;
  for (const auto& [name, events] : events_) requests.watches.push_back({EntityId::decode(name)});
  machine_.node().take(std::move(requests));
}

void Harness::restart(size_t surviving_writes, std::optional<Kinds> kinds) {
  machine_.crash(surviving_writes);
  if (kinds) kinds_ = std::move(*kinds);
  boot();
}

void Harness::advance(Duration by) {
  clock_.advance(by);
  settle();
}

uint64_t Harness::start(Call call, const std::string& idempotency_key) {
  call.caller.id = ++calls_;
  call.received_at = now();
  call.retry_key = idempotency_key;
  call.fingerprint = std::hash<std::string>{}(call.command + call.body);
  Requests requests;
  if (events_.try_emplace(call.entity.encoded()).second) requests.watches.push_back({call.entity});
  requests.calls.push_back(std::move(call));
  machine_.node().take(std::move(requests));
  return calls_;
}

std::optional<Answer> Harness::answer(uint64_t number) const {
  const auto found = answers_.find(number);
  if (found == answers_.end()) return std::nullopt;
  return found->second;
}

void Harness::run_turns() {
  for (machine_.node().flush(); machine_.waiting_jobs() > 0; machine_.node().flush()) {
    while (machine_.waiting_jobs() > 0) machine_.run_job();
  }
}

void Harness::settle() {
  do {
    run_turns();
    machine_.sync();
    machine_.node().tick();
    machine_.node().flush();
  } while (machine_.waiting_jobs() + machine_.waiting_writes() > 0);
}

void Harness::take(Delivery delivery) {
  for (auto& [number, answer] : delivery.answers) {
    ensure(answers_.emplace(number, std::move(answer)).second, "a call was answered twice");
  }
  for (const auto& publication : delivery.publications) {
    auto& events = events_[publication->entity.encoded()];
    events.insert(events.end(), publication->events.begin(), publication->events.end());
  }
}

}  // namespace odeon::test
