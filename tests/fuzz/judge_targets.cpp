// Problems, and the output of solutions.

#include <boost/json/value.hpp>
#include <fstream>

#include "actors/judge/packages/examples.h"
#include "actors/judge/packages/statement.h"
#include "actors/judge/problems/draft.h"
#include "actors/judge/problems/exact_json.h"
#include "actors/judge/problems/text.h"
#include "actors/judge/problems/text_comparison.h"
#include "actors/judge/problems/values.h"
#include "actors/service/unicode.h"
#include "config/ensure.h"
#include "tests/fuzz/targets.h"
#include "tests/support/temporary_folder.h"

namespace odeon::fuzz {
namespace {

using namespace judge;

constexpr std::array kCompares{EXACT, UNORDERED, FLOAT};

const Languages& languages() {
  static const Languages kLanguages;
  return kLanguages;
}

void problem(std::string_view input) {
  const auto draft = Draft::read(input, languages());
  ensure(draft || is_utf8(draft.error().detail()), "an error is not text");
}

// A type, an expected value and a solution's answer.
void answer(std::string_view input) {
  const auto type = Type::parse(take_line(input));
  const auto json = parse_exactly(take_line(input));
  if (!type || type->base == Type::Base::kVoid || !json) return;
  const auto expected = canonical(*json, *type, "output");
  if (!expected) return;
  for (const Compare compare : kCompares) {
    ensure(is_same_value(expected->text, expected->text, *type, compare), "it differs from itself");
    is_same_value(expected->text, input, *type, compare);
  }
}

// An argument of the validator and its value, an expected text and a solution's output.
void output(std::string_view input) {
  judge::Test test;
  for (const std::string_view word : {take_line(input), take_line(input)}) {
    if (!word.empty()) test.add_validator_args(std::string{word});
  }
  const std::string_view expected = take_line(input);
  ensure(is_utf8(excerpt(input, expected.size())), "an excerpt is not text");
  for (const Compare compare : kCompares) {
    const auto comparison = TextComparison::of(test, compare);
    if (!comparison) return;
    ensure(comparison->accepts(input, input), "it differs from itself");
    comparison->accepts(expected, input);
  }
}

// The three YAML files of a package, with a line of "=" between them.
void package(std::string_view input) {
  static const test::TemporaryFolder kFolder;
  const auto write = [](const char* name, std::string_view text) {
    create_directories((kFolder.path() / name).parent_path());
    std::ofstream{kFolder.path() / name} << text;
  };
  for (const char* name :
       {"problem.yaml", "data/secret/test_group.yaml", "submissions/submissions.yaml"}) {
    const size_t end = std::min(input.find("\n=\n"), input.size());
    write(name, input.substr(0, end));
    input.remove_prefix(std::min(end + 3, input.size()));
  }
  for (const char* name : {"data/secret/1.in", "data/secret/1.ans", "statement/problem.en.md",
                           "submissions/accepted/a.py"}) {
    if (!exists(kFolder.path() / name)) write(name, "1\n");
  }
  try {
    const Package read{kFolder.path(), languages()};
    read_statement(read);
    read_examples(read, languages());
  } catch (const std::runtime_error&) {  // Its way to refuse.
  }
}

}  // namespace

std::vector<Target> judge_targets() {
  return {
      {"problem",
       problem,
       {R"({"title":"T","question":"Q","level":"easy","tags":["a"],"compare":"float",)"
        R"("signature":{"name":"f","params":[{"name":"a","type":"tree[]"}],"returns":"void",)"
        R"("inPlace":0},"testCases":[{"input":[[[1,null,2]]],"output":[[1]],"sample":true}]})",
        R"({"title":"T","question":"Q","level":"hard","tags":[],"timeLimitMs":100,)"
        R"("validator":{"language":"python","files":[{"name":"v.py","text":"x"}]},)"
        R"("testCases":[{"input":"1\n","output":{"size":1,"chunks":["ab"]}}]})"}},
      {"answer",
       answer,
       {"double[][]\n[[1.5,2e3],[]]\n[[],[1.50000001,2000]]", "tree\n[1,null,2,null]\n[1,null,2]",
        "char[]\n[\"\\u00fc\"]\n[\"ü\"]", "long\n9007199254740993\n1"}},
      {"output", output, {"float_tolerance\n1e-3\nYes 1.5\nyes 1.5001\n", "\n\na b\nb\r\na"}},
      {"package",
       package,
       {"problem_format_version: 2025-09\nname: {en: A}\nkeywords: [x]\nlimits: {time_limit: 2, "
        "memory: 64, time_multipliers: {ac_to_time_limit: 2}}\n=\noutput_validator_args: [a]\n=\n"
        "accepted/*.py: {permitted: [AC]}",
        "validator_flags: float_tolerance 1e-3\nlimits: {time_multiplier: 5, output: 8}"}},
  };
}

}  // namespace odeon::fuzz
