// The coroutine in which a route handles one request, on one of the bridge's threads.
//
//   Task get_lot(Request& request) {
//     const Lot lot = co_await request.read<ParkingLot>(request.path("id"), GetLot{});
//     co_return ok(lot);
//   }
//
// Awaiting a call or a Result gives its value. A refusal ends the task instead, and becomes the
// response. So does an exception, as a 500.
#pragma once

#include <coroutine>
#include <memory>
#include <type_traits>

#include "actors/service/response.h"

namespace odeon {

class Request;

class [[nodiscard]] Task {
 public:
  class promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  // Runs the task, which then owns itself and the request.
  void start(std::unique_ptr<Request> request) &&;

  // Answers the request of a suspended task, and destroys the task.
  static void end(Handle task, Response response);

 private:
  explicit Task(Handle handle) : handle_{handle} {}

  Handle handle_;
};

template <typename T>
struct ResultAwaiter {
  bool await_ready() const { return result.has_value(); }
  void await_suspend(Task::Handle task) const { Task::end(task, problem(result.error())); }
  T await_resume() {
    if constexpr (!std::is_void_v<T>) return std::move(*result);
  }

  Result<T> result;
};

template <typename T>
ResultAwaiter<T> operator co_await(Result<T> result) {
  return {std::move(result)};
}

class Task::promise_type {
 public:
  promise_type();
  ~promise_type();

  Task get_return_object() { return Task{Handle::from_promise(*this)}; }
  static std::suspend_always initial_suspend() { return {}; }
  static std::suspend_never final_suspend() noexcept { return {}; }
  void return_value(Response response);
  void return_value(const Refused& refused) { return_value(problem(refused.value())); }
  void unhandled_exception();

 private:
  friend class Task;

  std::unique_ptr<Request> request_;
};

}  // namespace odeon
