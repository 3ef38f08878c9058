#include "actors/judge/grading/stdin_test.h"

#include <fmt/core.h>

#include "actors/judge/problems/text_comparison.h"
#include "actors/judge/sandbox/supervisor.h"

namespace odeon::judge {
namespace {

constexpr int kValidatorAccepts = 42;
constexpr int kValidatorRejects = 43;
constexpr Budget kValidatorBudget{std::chrono::seconds{60}, 8 * kMiB};
constexpr Resources kValidatorResources{1024, 256};
constexpr size_t kMaxStackMb = 512;

Plan solution_plan(const StdinTest& trial) {
  const size_t memory_mb = trial.rules.memory_limit_mb();
  return trial.solution.plan({memory_mb, std::min(memory_mb, kMaxStackMb)});
}

// However low the limit is, the answer itself fits.
Budget solution_budget(const StdinTest& trial) {
  return {Duration{trial.rules.time_limit_ms()},
          std::max(trial.rules.output_limit_mb() * kMiB, 2 * trial.answer.size())};
}

// The input and the answer are its descriptors 3 and 4.
Plan validator_plan(const StdinTest& trial) {
  Plan plan = trial.validator->plan(kValidatorResources);
  plan.command.insert(plan.command.end(), {"/dev/fd/3", "/dev/fd/4", "/tmp/"});
  const auto& arguments = trial.test.validator_args();
  plan.command.insert(plan.command.end(), arguments.begin(), arguments.end());
  return plan;
}

bool has_accepted(Exit exit, std::string_view errors) {
  if (exit.cause != Exit::Cause::kOwn) throw BrokenValidator{"it passed one of its limits"};
  if (exit.status == kValidatorAccepts || exit.status == kValidatorRejects) {
    return exit.status == kValidatorAccepts;
  }
  throw BrokenValidator{fmt::format("its status was {}, not 42 or 43. {}", exit.status, errors)};
}

bool is_right(const StdinTest& trial, const std::string& output) {
  if (trial.validator == nullptr) {
    return TextComparison::of(trial.test, trial.rules.compare())->accepts(trial.answer, output);
  }
  const Ran ran =
      run_to_end(trial.jail, validator_plan(trial), kValidatorBudget, sealed_file(output),
                 {sealed_file(trial.input).get(), sealed_file(trial.answer).get()});
  return has_accepted(ran.exit, ran.errors);
}

bool run_alone(const StdinTest& trial, Scorecard& card) {
  Ran ran = run_to_end(trial.jail, solution_plan(trial), solution_budget(trial),
                       sealed_file(trial.input));
  card.measure(ran.cpu_time, ran.peak_bytes);
  Attempt attempt{.exit = ran.exit, .input = trial.input, .actual = ran.output};
  if (trial.test.has_answer()) attempt.expected = trial.answer;
  if (!ran.exit.is_clean()) {
    attempt.verdict = verdict_of(ran.exit, ran.errors, *trial.solution.language);
  } else if (attempt.expected && !is_right(trial, ran.output)) {
    attempt.verdict = WRONG_ANSWER;
  }
  attempt.errors = std::move(ran.errors);
  return card.record(trial.test, attempt);
}

// The two talk directly, but the judge holds both ends of both pipes. So neither notices that the
// other has ended until the judge has, and the one that failed first is known for certain.
bool run_with_validator(const StdinTest& trial, Scorecard& card) {
  const Budget budget = solution_budget(trial);
  Pipe to_solution = Pipe::make();
  Pipe to_validator = Pipe::make();
  Pipe solution_pipe = Pipe::make();
  Pipe validator_pipe = Pipe::make();
  Capture solution_errors{std::move(solution_pipe.reader), budget.output_bytes, kExcerptBytes};
  Capture validator_errors{std::move(validator_pipe.reader), kValidatorBudget.output_bytes,
                           kExcerptBytes};
  Capture unheard{{}, budget.output_bytes, 0};
  Sandbox validator{
      trial.jail,
      validator_plan(trial),
      {to_validator.reader.get(), to_solution.writer.get(), validator_pipe.writer.get(),
       sealed_file(trial.input).get(), sealed_file(trial.answer).get()}};
  Sandbox solution{
      trial.jail,
      solution_plan(trial),
      {to_solution.reader.get(), to_validator.writer.get(), solution_pipe.writer.get()}};
  Supervisor supervisor{trial.jail};
  supervisor.add(validator, kValidatorBudget.cpu_time, {&validator_errors});
  supervisor.add(solution, budget.cpu_time, {&solution_errors});
  supervisor.run([&] { return validator.exit() || solution.exit(); });

  const bool is_rejected_first =
      validator.exit() && !has_accepted(*validator.exit(), validator_errors.text);
  if (is_rejected_first) solution.stop();
  if (solution.exit() && !solution.exit()->is_clean()) validator.stop();
  // The one that is left reads an end of file, and what it writes is thrown away.
  unheard.pipe = std::move(solution.exit() ? to_solution.reader : to_validator.reader);
  supervisor.add_capture(solution.exit() ? validator : solution, unheard);
  to_solution.writer = {};
  to_validator.writer = {};
  supervisor.run();

  card.measure(supervisor.cpu_time(solution), solution.cgroup().peak_bytes());
  Attempt attempt{.exit = solution.exit().value(), .errors = solution_errors.take_excerpt()};
  if (!is_rejected_first && !attempt.exit.is_clean()) {
    attempt.verdict = verdict_of(attempt.exit, attempt.errors, *trial.solution.language);
  } else if (!has_accepted(validator.exit().value(), validator_errors.text)) {
    attempt.verdict = WRONG_ANSWER;
  }
  return card.record(trial.test, attempt);
}

}  // namespace

bool StdinTest::run(Scorecard& card) const {
  return rules.interactive() ? run_with_validator(*this, card) : run_alone(*this, card);
}

}  // namespace odeon::judge
