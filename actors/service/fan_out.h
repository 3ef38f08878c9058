// Calls to many entities at once, from one route.
//
//   FanOut<Tally> reads{request};
//   for (const std::string& id : ids) reads.add<Poll>(id, GetTally{});
//   const std::vector<Tally> tallies = co_await reads;
//
// The replies are in the order of the calls. If any is refused, that ends the task. Writes carry
// the request's idempotency key, so each must go to another entity.
#pragma once

#include "actors/service/request.h"

namespace odeon {

template <typename R>
class FanOut {
 public:
  explicit FanOut(Request& request) : request_{request} {}

  template <typename E, typename Command>
  requires std::is_same_v<ReplyTo<E, Command>, R>
  void add(std::string_view id, const Command& command, Mode mode = Mode::kRead) {
    calls_.push_back(Call::to({E::kKind, id}, command, mode));
  }

  bool await_ready() const { return calls_.empty(); }
  void await_suspend(Task::Handle task) { request_.call_all(std::move(calls_), task, answers_); }

  std::vector<R> await_resume() const {
    std::vector<R> replies(answers_.size());
    for (size_t at = 0; at < replies.size(); ++at) decode_into(replies[at], *answers_[at].body);
    return replies;
  }

 private:
  Request& request_;
  std::vector<Call> calls_;
  std::vector<Answer> answers_;
};

}  // namespace odeon
