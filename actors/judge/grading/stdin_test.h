// One test of a stdin problem, in fresh processes.
#pragma once

#include "actors/judge/grading/executable.h"
#include "actors/judge/grading/scorecard.h"

namespace odeon::judge {

// The problem's own validator has failed, and would again.
class BrokenValidator : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct StdinTest {
  // Returns whether to go on with the next test. Throws Fault or BrokenValidator.
  bool run(Scorecard& card) const;

  Jail& jail;
  const Rules& rules;
  const Executable& solution;
  const Executable* validator;  // Null for the default one.
  const Test& test;
  std::string_view input;
  std::string_view answer;
};

}  // namespace odeon::judge
