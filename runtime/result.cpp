#include "runtime/result.h"

namespace odeon {

constexpr std::string_view kUnavailable = "unavailable";

Refused Refused::with(const google::protobuf::Message& facts) && {
  value().set_facts_type(facts.GetTypeName());
  value().set_facts(facts.SerializeAsString());
  return std::move(*this);
}

Refused Refused::retry_after(Duration wait) && {
  value().set_retry_after_seconds(std::chrono::ceil<std::chrono::seconds>(wait).count());
  return std::move(*this);
}

Refused refuse(Status status, std::string_view code, std::string detail) {
  Refusal refusal;
  refusal.set_status(status);
  refusal.set_code(std::string{code});
  refusal.set_detail(std::move(detail));
  if (status == TOO_MANY || status == UNAVAILABLE) refusal.set_retry_after_seconds(1);
  return Refused{std::move(refusal)};
}

Refused invalid(std::string detail) {
  return refuse(INVALID, "invalid_request", std::move(detail));
}

Refused not_found(std::string detail) { return refuse(NOT_FOUND, "not_found", std::move(detail)); }

Refused forbidden(std::string detail) { return refuse(FORBIDDEN, "forbidden", std::move(detail)); }

Refused too_large(std::string detail) { return refuse(TOO_LARGE, "too_large", std::move(detail)); }

Refused overloaded(std::string detail) {
  return refuse(UNAVAILABLE, "overloaded", std::move(detail));
}

Refused unavailable() {
  return refuse(UNAVAILABLE, kUnavailable, "the data cannot be reached now; nothing was changed");
}

bool is_unavailable(const Refusal& refusal) { return refusal.code() == kUnavailable; }

Refused storage_failed() {
  return refuse(UNAVAILABLE, "storage_failed",
                "the server's disk is full or has failed; nothing was changed")
      .retry_after(std::chrono::seconds{30});
}

Refused outcome_unknown() {
  return refuse(OUTCOME_UNKNOWN, "outcome_unknown",
                "the request may or may not have been applied; retry it with the same key");
}

Refused internal_error() {
  return refuse(FAULT, "internal_error", "the request failed on the server; its log has the cause");
}

}  // namespace odeon
