// Builds a submission's report, test by test. It is the one place that decides what a user is told,
// and of a secret test it keeps only the verdict and the name of a signal.
#pragma once

#include <functional>

#include "actors/judge/grading/report.pb.h"
#include "actors/judge/languages/language.h"
#include "actors/judge/problems/problem.pb.h"
#include "actors/judge/sandbox/sandbox.h"

namespace odeon::judge {

// What happened on one test.
struct Attempt {
  Verdict verdict = ACCEPTED;
  Exit exit;
  std::string_view input;
  std::optional<std::string_view> expected;
  std::optional<std::string_view> actual;
  std::string prints;
  std::string errors;
};

class Scorecard {
 public:
  using Progress = std::function<void(uint32_t passed)>;

  // A trial run goes on after a wrong answer, so that its author sees every sample.
  Scorecard(const Rules& rules, size_t total, bool is_trial, Progress progress);

  // Returns whether to go on with the next test.
  bool record(const Test& test, const Attempt& attempt);
  // Keeps the most of each.
  void measure(Duration cpu_time, size_t peak_bytes);
  // For a compile error or a judge error, which is no test's.
  void fail(Verdict verdict, std::string_view detail);

  const Report& report() const { return report_; }

 private:
  std::string explain(const Test& test, const Attempt& attempt) const;

  const Rules& rules_;
  bool is_trial_;
  Progress progress_;
  uint32_t recorded_ = 0;
  Report report_;
};

// For a solution that did not end as it should. `errors` is its standard error.
Verdict verdict_of(Exit exit, std::string_view errors, const Language& language);

}  // namespace odeon::judge
