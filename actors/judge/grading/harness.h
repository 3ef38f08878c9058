// One process that runs all tests of a function problem, and is never used again.
//
// It reads lines from descriptor 3: a header, the solution if it has not been compiled in, and then
// the arguments of each test. It writes lines to descriptor 4: "ready" or "unfit", and then each
// answer. So prints, on 1 and 2, disturb nothing. An empty line says that they are no longer read.
#pragma once

#include <span>

#include "actors/judge/grading/scorecard.h"
#include "actors/judge/sandbox/supervisor.h"

namespace odeon::judge {

class Harness {
 public:
  // Starts the process.
  Harness(Jail& jail, const Plan& plan);

  // The samples must be first. No secret input is sent until all that they printed has been taken.
  void run(const Rules& rules, std::span<const Test> tests, const Language& language,
           std::optional<std::string_view> source, Scorecard& card);

 private:
  Harness(Jail& jail, const Plan& plan, Pipe requests, Pipe replies, Pipe prints, Pipe errors);

  // None if the process ended first. It lasts until the next call.
  std::optional<std::string_view> next_reply();
  Attempt attempt(const Test& test, const Rules& rules, const Language& language);

  Fd requests_;
  Capture replies_;
  Capture prints_;
  Capture errors_;
  size_t replies_taken_ = 0;
  Sandbox sandbox_;
  Supervisor supervisor_;
};

}  // namespace odeon::judge
