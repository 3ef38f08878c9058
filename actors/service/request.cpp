#include "actors/service/request.h"

#include <fmt/core.h>

#include <algorithm>

#include "actors/service/api.h"
#include "actors/service/json_writer.h"
#include "actors/service/secrets.h"
#include "config/ensure.h"

namespace odeon {
namespace {

const std::string* find(const Request::Pairs& pairs, std::string_view name) {
  for (const auto& [key, value] : pairs) {
    if (key == name) return &value;
  }
  return nullptr;
}

// The first, unless the outcome of a later call is unknown. Null if there is none.
const Refusal* gravest_refusal(const std::vector<Answer>& answers) {
  const Refusal* gravest = nullptr;
  for (const Answer& one : answers) {
    if (one.body) continue;
    if (gravest == nullptr || one.body.error().status() == OUTCOME_UNKNOWN) {
      gravest = &one.body.error();
    }
  }
  return gravest;
}

}  // namespace

std::optional<std::string_view> find_value(const Request::Pairs& pairs, std::string_view name) {
  const std::string* value = find(pairs, name);
  if (value == nullptr || value->empty()) return std::nullopt;
  return *value;
}

const Identity& Request::user() const {
  ensure(parts_.who != nullptr, "the route does not declare that it needs a token");
  return *parts_.who;
}

const std::string& Request::path(std::string_view name) const {
  const std::string* value = find(parts_.path, name);
  ensure(value != nullptr, "the route has no such parameter");
  return *value;
}

std::optional<std::string_view> Request::query(std::string_view name) const {
  ensure(parts_.route == nullptr ||
             std::ranges::count(parts_.route->parameters, name, &Route::Parameter::name) > 0,
         "the route does not declare this query parameter");
  return find_value(parts_.query, name);
}

Result<std::optional<uint64_t>> Request::query_number(std::string_view name, uint64_t least,
                                                      uint64_t most) const {
  const auto text = query(name);
  if (!text) return std::optional<uint64_t>{};
  const auto number = parse_count(*text);
  if (number && *number >= least && *number <= most) return number;
  return invalid(fmt::format("{} must be a whole number from {} to {}", name, least, most));
}

Result<bool> Request::query_flag(std::string_view name) const {
  const std::string_view value = query(name).value_or("false");
  if (value == "true" || value == "false") return value == "true";
  return invalid(fmt::format("{} must be true or false", name));
}

std::optional<std::string_view> Request::header(std::string_view name) const {
  return find_value(parts_.headers, name);
}

std::string Request::new_id(int draw) const {
  if (parts_.retry_key.empty()) return random_bytes(kKeyedHashBytes);
  return keyed_hash(parts_.id_key,
                    fmt::format("{}\n{}\n{}", parts_.route_name, draw, parts_.retry_key));
}

void Request::call(Call call, Task::Handle task, std::string& body) {
  const bool follows_write = has_written_;
  stamp(call);
  task_ = task;
  switchboard_.call(std::move(call), [this, &body, follows_write](Answer answer) {
    if (!answer.body) return end_with(answer.body.error(), follows_write);
    if (answer.pending) return Task::end(task_, if_pending_.value_or(pending()));
    stale_ |= answer.stale;
    body = std::move(*answer.body);
    task_.resume();
  });
}

void Request::call_all(std::vector<Call> calls, Task::Handle task, std::vector<Answer>& answers) {
  const bool follows_write = has_written_;
  task_ = task;
  unanswered_ = calls.size();
  answers.resize(calls.size());
  for (size_t at = 0; at < calls.size(); ++at) {
    ensure(calls[at].mode != Mode::kWriteOrPend, "one of many calls cannot be left pending");
    stamp(calls[at]);
    switchboard_.call(std::move(calls[at]), [this, &answers, at, follows_write](Answer answer) {
      answers[at] = std::move(answer);
      if (--unanswered_ > 0) return;
      if (const Refusal* refusal = gravest_refusal(answers)) {
        const bool any_passed =
            std::ranges::any_of(answers, [](const Answer& one) { return one.body.has_value(); });
        return end_with(*refusal, follows_write || (has_written_ && any_passed));
      }
      stale_ |= std::ranges::any_of(answers, &Answer::stale);
      task_.resume();
    });
  }
}

void Request::stamp(Call& call) {
  call.received_at = parts_.received_at;
  if (is_read(call.mode)) return;
  call.retry_key = parts_.retry_key;
  call.fingerprint = parts_.fingerprint;
  has_written_ = true;
}

// A 503 would tell the client that nothing was applied.
void Request::end_with(const Refusal& refusal, bool may_have_written) {
  const bool is_cut_short = may_have_written && refusal.status() == UNAVAILABLE;
  Task::end(task_, problem(is_cut_short ? outcome_unknown().value() : refusal));
}

void Request::respond(Response response) {
  if (stale_ && response.is_json() && response.body.ends_with('}')) {
    extend_object(response.body, R"("stale":true)");
  }
  respond_(std::move(response));
}

}  // namespace odeon
