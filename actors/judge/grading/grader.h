// Judges one solution after another. One thread uses it, from start to end.
#pragma once

#include <list>

#include "actors/judge/grading/executable.h"
#include "actors/judge/grading/harness.h"

namespace odeon::judge {

struct Assignment {
  const Rules& rules;
  const Program& solution;
  std::span<const Test> tests;  // One with no answer only has to run.
  const Program& validator;     // With no files, the default one.
  std::function<std::string(const Blob&)> fetch;
  bool is_trial = false;
  Scorecard::Progress progress;
};

class Grader {
 public:
  Grader(Jail& jail, Toolkits& toolkits, const Languages& languages, Duration compile_time)
      : jail_{jail}, toolkits_{toolkits}, languages_{languages}, compile_time_{compile_time} {}

  // Throws Fault if the machine failed. All else is a verdict.
  Report grade(const Assignment& assignment);

  // Starts a harness like the last that was used, so that the next solution need not wait for it.
  void start_ahead();
  // Ends the harnesses that were started ahead.
  void rest() { spares_.clear(); }

 private:
  using HarnessKind = std::pair<const Language*, size_t>;  // And its memory.

  void grade_function(const Assignment& assignment, const Language& language, Scorecard& card);
  void grade_stdin(const Assignment& assignment, const Language& language, Scorecard& card);
  std::unique_ptr<Harness> start_harness(HarnessKind kind);
  const Executable& compiled_validator(const Program& program);
  const Language& language_of(const Program& program) const;

  Jail& jail_;
  Toolkits& toolkits_;
  const Languages& languages_;
  Duration compile_time_;
  std::optional<HarnessKind> last_used_;
  std::map<const Language*, std::pair<HarnessKind, std::unique_ptr<Harness>>> spares_;
  std::list<std::pair<std::string, Executable>> validators_;  // By hash, the latest first.
};

}  // namespace odeon::judge
