#include "actors/judge/submissions/errand.h"

#include "actors/judge/problems/draft.h"
#include "actors/judge/problems/problem.h"
#include "actors/judge/submissions/submission.h"

namespace odeon::judge {
namespace {

constexpr Duration kProgressPeriod{200};

void choose_tests(Suite& suite, const Submit& submit) {
  if (!submit.is_trial()) return;
  auto& tests = *suite.mutable_tests();
  if (!submit.has_input()) {
    tests.erase(std::ranges::find(tests, false, &Test::sample), tests.end());
    return;
  }
  tests.Clear();
  Test& own = *tests.Add();
  own.set_sample(true);
  own.mutable_input()->set_content(submit.input());
}

Report grade(const Job& job, const Submit& submit, const Rules& rules, const Language& language,
             Courier& courier, Grader& grader) {
  auto suite = decode<Suite>(courier.fetch(rules.suite()));
  choose_tests(suite, submit);
  const std::vector<Test> tests{std::move_iterator{suite.mutable_tests()->begin()},
                                std::move_iterator{suite.mutable_tests()->end()}};
  Program solution;
  solution.set_language(language.id);
  SourceFile& file = *solution.add_files();
  file.set_name(language.file);
  file.set_text(submit.code());

  Instant told_at = instant_now();
  const auto progress = [&](uint32_t passed) {
    if (instant_now() - told_at < kProgressPeriod || passed == tests.size()) return;
    told_at = instant_now();
    Advance advance;
    advance.set_round(job.round());
    advance.set_passed(passed);
    advance.set_total(tests.size());
    courier.tell<Submission>(job.submission_id(), advance);
  };
  const auto fetch = [&](const Blob& blob) { return courier.fetch(blob); };
  return grader.grade(
      {rules, solution, tests, suite.validator(), fetch, submit.is_trial(), progress});
}

}  // namespace

void run_errand(const Job& job, Courier& courier, Grader& grader, const Languages& languages) {
  Begin begin;
  begin.set_round(job.round());
  const Work work = courier.ask<Submission>(job.submission_id(), begin);
  if (!work.has_submit()) return;

  GetProblem get;
  get.set_even_if_hidden(true);
  const ProblemDetails problem = courier.ask<Problem>(work.submit().problem_id(), get, Mode::kRead);
  const Rules& rules = problem.state().rules();
  const Language& language = *languages.find(job.language());  // The node said that it has it.

  Finish finish;
  finish.set_round(job.round());
  finish.set_problem_version(rules.version());
  if (const auto reason = refusal_of(rules, language)) {
    finish.mutable_report()->set_verdict(JUDGE_ERROR);
    finish.mutable_report()->set_detail("The problem has changed: " + *reason + ".");
  } else {
    *finish.mutable_report() = grade(job, work.submit(), rules, language, courier, grader);
  }
  courier.ask<Submission>(job.submission_id(), finish);
}

}  // namespace odeon::judge
