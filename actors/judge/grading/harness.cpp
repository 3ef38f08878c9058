#include "actors/judge/grading/harness.h"

#include <fmt/core.h>

#include "actors/judge/problems/values.h"
#include "actors/service/json_writer.h"

namespace odeon::judge {
namespace {

// A right answer may be spelled at more length than the expected one, as with \u escapes.
constexpr size_t kSpellingFactor = 8;

std::string header_of(const Signature& signature) {
  std::string header =
      fmt::format("{} {} {}", signature.name(),
                  signature.has_in_place() ? std::to_string(signature.in_place()) : "-",
                  answer_type(signature).text());
  for (const Parameter& parameter : signature.params()) header += " " + parameter.type();
  return header + "\n";
}

std::string requests_for(std::span<const Test> tests) {
  std::string lines;
  for (const Test& test : tests) (lines += test.input().content()) += '\n';
  return lines;
}

}  // namespace

Harness::Harness(Jail& jail, const Plan& plan)
    : Harness{jail, plan, Pipe::make(), Pipe::make(), Pipe::make(), Pipe::make()} {}

Harness::Harness(Jail& jail, const Plan& plan, Pipe requests, Pipe replies, Pipe prints,
                 Pipe errors)
    : requests_{std::move(requests.writer)},
      replies_{std::move(replies.reader)},
      prints_{std::move(prints.reader), 0, kExcerptBytes},
      errors_{std::move(errors.reader), 0, kExcerptBytes},
      sandbox_{jail,
               plan,
               {sealed_file({}).get(), prints.writer.get(), errors.writer.get(),
                requests.reader.get(), replies.writer.get()}},
      supervisor_{jail} {}

void Harness::run(const Rules& rules, std::span<const Test> tests, const Language& language,
                  std::optional<std::string_view> source, Scorecard& card) {
  replies_.limit_bytes = prints_.limit_bytes = errors_.limit_bytes = rules.output_limit_mb() * kMiB;
  for (const Test& test : tests) {
    replies_.limit_bytes += kSpellingFactor * test.answer().content().size();
  }
  const Duration time_limit{rules.time_limit_ms()};
  supervisor_.add(sandbox_, time_limit, {&errors_, &prints_, &replies_});

  std::string requests = header_of(rules.signature()) + (source ? to_json(*source) + "\n" : "");
  supervisor_.feed(requests_, requests);
  const auto greeting = next_reply();
  if (greeting == "unfit") return card.fail(COMPILE_ERROR, errors_.take_excerpt());
  if (!greeting && !tests.front().sample()) {
    Test loading;  // Nothing secret has gone in, so its errors may be shown.
    loading.set_sample(true);
    card.record(loading, attempt(loading, rules, language));
    return;
  }

  for (size_t index = 0; index < tests.size(); ++index) {
    const Test& test = tests[index];
    if (test.sample() || index == 0 || tests[index - 1].sample()) {
      requests =
          test.sample() ? requests_for({&test, 1}) : "\n" + requests_for(tests.subspan(index));
      supervisor_.feed(requests_, requests);
    }
    Attempt result = attempt(test, rules, language);
    // The supervisor looks only now and then, and a quick solution may have slipped past.
    if (index + 1 == tests.size() && supervisor_.cpu_time(sandbox_) > time_limit) {
      result.verdict = TIME_LIMIT;
    }
    if (!card.record(test, result)) break;
  }
  card.measure(supervisor_.cpu_time(sandbox_), sandbox_.cgroup().peak_bytes());
}

Attempt Harness::attempt(const Test& test, const Rules& rules, const Language& language) {
  Attempt result{.input = test.input().content(), .actual = next_reply()};
  if (test.has_answer()) result.expected = test.answer().content();
  result.prints = prints_.take_excerpt();
  result.errors = errors_.take_excerpt();
  const auto& exit = sandbox_.exit();
  if (exit && (!result.actual || exit->cause == Exit::Cause::kOutput)) {
    result.exit = *exit;
    result.verdict = verdict_of(*exit, result.errors, language);
  } else if (result.expected && !is_same_value(*result.expected, result.actual.value(),
                                               answer_type(rules.signature()), rules.compare())) {
    result.verdict = WRONG_ANSWER;
  }
  return result;
}

std::optional<std::string_view> Harness::next_reply() {
  size_t searched = replies_taken_;
  size_t end = std::string::npos;
  supervisor_.run([&] {
    end = replies_.text.find('\n', std::exchange(searched, replies_.text.size()));
    return end != std::string::npos;
  });
  if (end == std::string::npos) return std::nullopt;
  const size_t start = std::exchange(replies_taken_, end + 1);
  return std::string_view{replies_.text}.substr(start, end - start);
}

}  // namespace odeon::judge
