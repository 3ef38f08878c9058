// One request as a route sees it, whether it came over HTTP or the WebSocket. By the time a route
// has it, its access, its path parameters and the shape of its body have been checked.
#pragma once

#include <functional>
#include <memory>

#include "actors/service/access.h"
#include "actors/service/lookout.h"
#include "actors/service/task.h"
#include "runtime/call.h"
#include "runtime/entity.h"

namespace odeon {

// The way from one of the bridge's threads to the entities.
class Switchboard {
 public:
  virtual ~Switchboard() = default;

  // `done` runs once, later, on this thread.
  virtual void call(Call call, std::function<void(Answer)> done) = 0;
};

struct Route;

template <typename R>
class CallAwaiter;

struct [[nodiscard]] WaitAwaiter {
  static bool await_ready() { return false; }
  void await_suspend(Task::Handle task) {
    lookout.wait(std::move(event), deadline, [this, task](bool may) {
      may_wait_again = may;
      task.resume();
    });
  }
  bool await_resume() const { return may_wait_again; }

  Lookout& lookout;
  std::optional<NextEvent> event;
  Instant deadline;
  bool may_wait_again = true;
};

class Request {
 public:
  using Pairs = std::vector<std::pair<std::string, std::string>>;

  // What the bridge has read.
  struct Parts {
    std::string_view route_name;
    Pairs path;
    Pairs query;
    Pairs headers;  // Those that the route declares.
    std::unique_ptr<Message> body;
    std::string raw_body;
    std::shared_ptr<const Identity> who;
    std::string address;
    Time received_at;
    std::string retry_key;
    uint64_t fingerprint = 0;
    std::string_view id_key;
    Lookout* lookout = nullptr;
    bool limits_rate = true;
    const Route* route = nullptr;
    bool is_encrypted = false;
  };

  Request(Parts parts, Switchboard& switchboard, std::function<void(Response)> respond)
      : parts_{std::move(parts)}, switchboard_{switchboard}, respond_{std::move(respond)} {}

  // Null with no token.
  const Identity* identity() const { return parts_.who.get(); }
  // For a route that needs a token.
  const Identity& user() const;
  // The client's, as rate limits see it.
  const std::string& address() const { return parts_.address; }
  // Whether it came to this node over TLS.
  bool is_encrypted() const { return parts_.is_encrypted; }
  // The setting `limits.rate`, for a route with a limit of its own.
  bool limits_rate() const { return parts_.limits_rate; }
  Time received_at() const { return parts_.received_at; }

  const std::string& path(std::string_view name) const;
  std::optional<std::string_view> query(std::string_view name) const;
  Result<std::optional<uint64_t>> query_number(std::string_view name, uint64_t least = 0,
                                               uint64_t most = INT64_MAX) const;
  // False if it is absent.
  Result<bool> query_flag(std::string_view name) const;
  std::optional<std::string_view> header(std::string_view name) const;

  // Of the type that the route declares.
  template <typename M>
  M& body() {
    return dynamic_cast<M&>(*parts_.body);
  }

  std::string& raw_body() { return parts_.raw_body; }

  // 32 unguessable bytes to name what this request creates. With an idempotency key they are the
  // same for every retry, on every node, so that the retry finds it. Each `draw` gives others.
  std::string new_id(int draw = 0) const;

  // Awaiting either gives the entity's reply. A write carries the request's idempotency key, and
  // ends the task with 202 if it is left pending. A stale read marks the response.

  template <typename E, typename Command>
  auto write(std::string_view id, const Command& command, Mode mode = Mode::kWrite) {
    return CallAwaiter<ReplyTo<E, Command>>{*this, Call::to({E::kKind, id}, command, mode)};
  }

  template <typename E, typename Command>
  auto read(std::string_view id, const Command& command, Mode mode = Mode::kRead) {
    return CallAwaiter<ReplyTo<E, Command>>{*this, Call::to({E::kKind, id}, command, mode)};
  }

  // The same, of a desk of this node. See Runtime::open_desk.
  template <typename Reply>
  CallAwaiter<Reply> ask_desk(std::string_view kind, const Message& command, Mode mode) {
    return {*this, Call::to({kind, {}}, command, mode)};
  }

  // For a route that keeps copies of what it has read, and must mark them as it would the read.
  bool is_stale() const { return stale_; }
  void mark_stale() { stale_ = true; }

  // The answer if a later write is left pending, in place of the plain one.
  void if_pending(Response response) { if_pending_ = std::move(response); }

  // Awaiting either waits as a Lookout does, and gives whether the route may wait again.

  template <typename E>
  WaitAwaiter next_event(std::string_view id, std::string_view stream, uint64_t after,
                         Instant deadline) {
    return {*parts_.lookout, NextEvent{{E::kKind, id}, std::string{stream}, after}, deadline};
  }

  WaitAwaiter pause(Duration time) { return {*parts_.lookout, {}, instant_now() + time}; }

 private:
  friend class Task;
  template <typename R>
  friend class CallAwaiter;
  template <typename R>
  friend class FanOut;

  // Resumes `task` with `body` filled in, or else ends it.
  void call(Call call, Task::Handle task, std::string& body);
  // The same, once all of the calls have been answered.
  void call_all(std::vector<Call> calls, Task::Handle task, std::vector<Answer>& answers);
  void stamp(Call& call);
  void end_with(const Refusal& refusal, bool may_have_written);
  void respond(Response response);
  std::string_view route_name() const { return parts_.route_name; }
  bool has_written() const { return has_written_; }

  Parts parts_;
  Switchboard& switchboard_;
  std::function<void(Response)> respond_;
  Task::Handle task_;
  std::optional<Response> if_pending_;
  size_t unanswered_ = 0;
  bool stale_ = false;
  bool has_written_ = false;
};

// The first value of that name. An empty one is the same as none.
std::optional<std::string_view> find_value(const Request::Pairs& pairs, std::string_view name);

template <typename R>
class [[nodiscard]] CallAwaiter {
 public:
  CallAwaiter(Request& request, Call call) : request_{request}, call_{std::move(call)} {}

  static bool await_ready() { return false; }
  void await_suspend(Task::Handle task) { request_.call(std::move(call_), task, body_); }
  R await_resume() const { return decode<R>(body_); }

 private:
  Request& request_;
  Call call_;
  std::string body_;
};

}  // namespace odeon
