#include "actors/judge/grading/scorecard.h"

#include <fmt/core.h>

#include <csignal>

#include "actors/judge/problems/text.h"
#include "config/text.h"

namespace odeon::judge {
namespace {

using Cause = Exit::Cause;

constexpr int kMaxShownSamples = 20;
constexpr size_t kMaxValueBytes = 4 * kKiB;
constexpr size_t kMaxTextBytes = 9 * kKiB;
constexpr size_t kMaxQuoteBytes = 300;
constexpr int kSignalBase = 128;

// Only these few, since a solution could put a byte of a secret test into its exit status.
std::optional<std::string_view> signal_of(Exit exit) {
  switch (exit.status - kSignalBase) {
    case SIGSEGV:
      return "SIGSEGV (a bad memory access, or the stack overflowed)";
    case SIGFPE:
      return "SIGFPE (an arithmetic error, such as a division by zero)";
    case SIGABRT:
      return "SIGABRT (an uncaught exception or a failed assertion)";
    case SIGILL:
      return "SIGILL (an illegal instruction)";
    default:
      return std::nullopt;
  }
}

std::string place_of(const Test& test, uint32_t number) {
  if (!test.has_input()) return "Before the first test";
  if (!test.has_answer()) return "Your input";
  return fmt::format("{} {}", test.sample() ? "Sample" : "Secret test", number);
}

std::string quote(std::string_view text) { return excerpt(trim(text), kMaxQuoteBytes); }

SampleRun shown(const Attempt& attempt) {
  SampleRun run;
  run.set_verdict(attempt.verdict);
  run.set_input(excerpt(attempt.input, kMaxValueBytes));
  if (attempt.expected) run.set_expected(excerpt(*attempt.expected, kMaxValueBytes));
  if (attempt.actual) run.set_actual(excerpt(*attempt.actual, kMaxValueBytes));
  run.set_prints(excerpt(attempt.prints, kMaxTextBytes));
  // The detail has the error text of a crash.
  if (attempt.verdict != RUNTIME_ERROR) {
    *run.mutable_prints() += excerpt(attempt.errors, kMaxTextBytes);
  }
  return run;
}

}  // namespace

Scorecard::Scorecard(const Rules& rules, size_t total, bool is_trial, Progress progress)
    : rules_{rules}, is_trial_{is_trial}, progress_{std::move(progress)} {
  report_.set_verdict(ACCEPTED);
  report_.set_total(total);
}

bool Scorecard::record(const Test& test, const Attempt& attempt) {
  ++recorded_;
  const bool has_passed = attempt.verdict == ACCEPTED;
  const bool is_first_failure = !has_passed && report_.verdict() == ACCEPTED;
  if (test.sample() && (is_first_failure || report_.samples_size() < kMaxShownSamples)) {
    *report_.add_samples() = shown(attempt);
  }
  if (is_first_failure) {
    report_.set_verdict(attempt.verdict);
    report_.set_detail(explain(test, attempt));
  }
  if (has_passed) {
    report_.set_passed(report_.passed() + 1);
    if (progress_) progress_(report_.passed());
  }
  return has_passed || (is_trial_ && attempt.verdict == WRONG_ANSWER);
}

std::string Scorecard::explain(const Test& test, const Attempt& attempt) const {
  const std::string place = place_of(test, recorded_);
  switch (attempt.verdict) {
    case WRONG_ANSWER:
      if (!test.sample() || !attempt.actual) return place + ": wrong answer.";
      return fmt::format("{}: wrong answer.\nInput:    {}\nExpected: {}\nActual:   {}", place,
                         quote(attempt.input), quote(attempt.expected.value_or("")),
                         quote(*attempt.actual));
    case TIME_LIMIT:
      if (attempt.exit.cause == Cause::kWallTime) {
        return place + ": the solution slept or waited for too long.";
      }
      return fmt::format("{}: over {} ms of CPU time{}.", place, rules_.time_limit_ms(),
                         rules_.has_signature() ? ", which is for all tests together" : "");
    case MEMORY_LIMIT:
      return fmt::format("{}: over {} MiB of memory.", place, rules_.memory_limit_mb());
    case OUTPUT_LIMIT:
      return place + ": too much output.";
    default:
      break;
  }
  std::string cause{signal_of(attempt.exit).value_or("an exception, or an early exit")};
  if (!test.sample()) return fmt::format("{}: ended by {}.", place, cause);
  if (!signal_of(attempt.exit)) cause += fmt::format(" (status {})", attempt.exit.status);
  return std::string{trim(
      fmt::format("{}: ended by {}.\n{}", place, cause, excerpt(attempt.errors, kMaxTextBytes)))};
}

void Scorecard::measure(Duration cpu_time, size_t peak_bytes) {
  report_.set_time_ms(std::max<uint32_t>(report_.time_ms(), cpu_time.count()));
  report_.set_memory_kb(std::max<uint32_t>(report_.memory_kb(), peak_bytes / kKiB));
}

void Scorecard::fail(Verdict verdict, std::string_view detail) {
  report_.set_verdict(verdict);
  report_.set_detail(excerpt(trim(detail), kMaxTextBytes));
}

Verdict verdict_of(Exit exit, std::string_view errors, const Language& language) {
  switch (exit.cause) {
    case Cause::kCpuTime:
    case Cause::kWallTime:
      return TIME_LIMIT;
    case Cause::kMemory:
      return MEMORY_LIMIT;
    case Cause::kOutput:
      return OUTPUT_LIMIT;
    default:
      // A runtime may refuse an allocation before the cgroup sees it.
      const bool has_run_out = !language.out_of_memory.empty() &&
                               errors.find(language.out_of_memory) != std::string_view::npos;
      return has_run_out ? MEMORY_LIMIT : RUNTIME_ERROR;
  }
}

}  // namespace odeon::judge
