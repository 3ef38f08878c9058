#include "actors/bridge/runtime_port.h"

namespace odeon::bridge {

RuntimePort::RuntimePort(runtime::Runtime& runtime, runtime::Runtime::Receiver receiver)
    : runtime_{runtime}, port_{runtime.open_port(std::move(receiver))} {}

void RuntimePort::call(Call call, std::function<void(Answer)> done) {
  call.caller = {port_, ++last_id_};
  waiting_.emplace(last_id_, Waiting{std::move(done), instant_now(), call.mode});
  gathered_.calls.push_back(std::move(call));
}

void RuntimePort::flush() {
  if (gathered_.calls.empty() && gathered_.watches.empty()) return;
  gathered_.port = port_;
  runtime_.send(std::exchange(gathered_, {}));
}

void RuntimePort::answer(uint64_t id, Answer answer) {
  const auto call = waiting_.find(id);
  if (call == waiting_.end()) return;
  const auto done = std::move(call->second.done);
  waiting_.erase(call);
  done(std::move(answer));
}

void RuntimePort::give_up_on_calls_before(Instant instant) {
  std::vector<std::pair<uint64_t, Mode>> overdue;
  for (const auto& [id, call] : waiting_) {
    if (call.since < instant) overdue.emplace_back(id, call.mode);
  }
  for (const auto& [id, mode] : overdue) {
    answer(id, {is_read(mode) ? unavailable() : outcome_unknown()});
  }
}

}  // namespace odeon::bridge
