// An expected failure is a value: a Refusal with a status, a stable code and a sentence.
#pragma once

#include <string>
#include <tl/expected.hpp>

#include "config/units.h"
#include "runtime/runtime.pb.h"

namespace odeon {

template <typename T>
using Result = tl::expected<T, Refusal>;

// A refusal on its way to being returned as any Result.
class Refused : public tl::unexpected<Refusal> {
 public:
  explicit Refused(Refusal refusal) : unexpected{std::move(refusal)} {}

  // Adds fields that the client gets beside the code and the detail.
  Refused with(const google::protobuf::Message& facts) &&;
  Refused retry_after(Duration wait) &&;
};

Refused refuse(Status status, std::string_view code, std::string detail);

// The refusals that more than one part makes.
Refused invalid(std::string detail);
Refused not_found(std::string detail);
Refused forbidden(std::string detail);
Refused too_large(std::string detail);
Refused overloaded(std::string detail);
// The entity's owner could not be reached, or gave the command up. Another may be tried.
Refused unavailable();
bool is_unavailable(const Refusal& refusal);
Refused storage_failed();
Refused outcome_unknown();
Refused internal_error();

}  // namespace odeon
