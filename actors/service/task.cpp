#include "actors/service/task.h"

#include "actors/service/request.h"
#include "config/log.h"

namespace odeon {

void Task::start(std::unique_ptr<Request> request) && {
  handle_.promise().request_ = std::move(request);
  handle_.resume();
}

void Task::end(Handle task, Response response) {
  task.promise().return_value(std::move(response));
  task.destroy();
}

Task::promise_type::promise_type() = default;

Task::promise_type::~promise_type() = default;

void Task::promise_type::return_value(Response response) { request_->respond(std::move(response)); }

void Task::promise_type::unhandled_exception() {
  try {
    throw;
  } catch (const std::exception& error) {
    log::error("{} failed: {}", request_->route_name(), error.what());
  }
  // A write may have been applied before the handler threw.
  return_value(request_->has_written() ? outcome_unknown() : internal_error());
}

}  // namespace odeon
