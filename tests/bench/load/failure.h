// Ends a trial early. It is thrown where the cause is seen, and becomes the trial's verdict.
#pragma once

#include <stdexcept>
#include <string>

namespace odeon::load {

enum class Verdict {
  kPassed,
  kSlow,     // The 99th percentile is over the limit.
  kMissing,  // A post was refused, a connection closed, or something never came.
  kWrong,    // An event or a reply was skipped, repeated, reordered or altered.
};

class Failure : public std::runtime_error {
 public:
  Failure(Verdict verdict, const std::string& detail)
      : std::runtime_error(detail), verdict_(verdict) {}

  Verdict verdict() const { return verdict_; }

 private:
  Verdict verdict_;
};

}  // namespace odeon::load
