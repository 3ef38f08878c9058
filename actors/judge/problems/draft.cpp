#include "actors/judge/problems/draft.h"

#include <fmt/core.h>

#include "actors/judge/problems/exact_json.h"
#include "actors/judge/problems/head.h"
#include "actors/judge/problems/text_comparison.h"
#include "actors/judge/problems/values.h"
#include "actors/service/json_reader.h"
#include "actors/service/json_writer.h"
#include "runtime/chunk.h"

namespace odeon::judge {
namespace {

namespace json = boost::json;

constexpr size_t kMaxTests = 10'000;
// A sample that would take those shown past this is judged, but not shown.
constexpr size_t kMaxShownBytes = 256 * kKiB;

template <typename M>
Result<M> read_as(const json::value& value, const std::string& path) {
  M message;
  const auto read = read_json(value, message);
  if (!read) return invalid(path + "." + read.error().detail());
  return message;
}

class TestReader {
 public:
  TestReader(const ProblemHead& head, Draft& draft) : head_{head}, draft_{draft} {}

  Result<Test> read(const json::value& value, const std::string& path) {
    const json::object* members = value.if_object();
    if (members == nullptr || !members->contains("input") || !members->contains("output")) {
      return invalid(path + " must be an object with input and output");
    }
    const auto head = read_as<TestHead>(value, path);
    if (!head) return Refused{head.error()};
    Test test;
    test.set_name(head->name());
    test.set_sample(head->sample());
    *test.mutable_validator_args() = head->validator_args();

    const auto read =
        read_data(members->at("input"), path + ".input", true, *test.mutable_input()).and_then([&] {
          return read_data(members->at("output"), path + ".output", false, *test.mutable_answer());
        });
    if (!read) return Refused{read.error()};
    if (const auto rules = TextComparison::of(test, EXACT); !rules && !head_.has_validator()) {
      return invalid(path + ".validatorArgs: " + rules.error().detail());
    }
    return test;
  }

  int integer_bits = 0;

 private:
  Result<void> read_data(const json::value& value, const std::string& path, bool is_input,
                         Data& data) {
    if (head_.has_signature()) {
      auto tidy = is_input ? canonical_arguments(value, head_.signature(), path)
                           : canonical(value, answer_type(head_.signature()), path);
      if (!tidy) return Refused{tidy.error()};
      integer_bits = std::max(integer_bits, tidy->integer_bits);
      data.set_content(std::move(tidy->text));
    } else if (value.is_string()) {
      data.set_content(value.get_string().data(), value.get_string().size());
    } else if (value.is_object()) {
      const auto blob = read_as<Blob>(value, path);
      if (!blob) return Refused{blob.error()};
      *data.mutable_blob() = draft_.blobs.emplace_back(*blob);
      return check_blob(*blob, kMaxTestFileBytes, path);
    } else {
      return invalid(path + " must be text, as the problem has no signature");
    }
    return {};
  }

  const ProblemHead& head_;
  Draft& draft_;
};

// The input of an interactive sample is the validator's, and would give the answer away.
std::string samples_json(const Suite& suite, const ProblemHead& head) {
  const auto spell = [&](const Data& data) {
    return head.has_signature() ? data.content() : to_json(data.content());
  };
  std::string samples;
  for (const Test& test : suite.tests()) {
    if (!test.sample() || head.interactive()) break;
    if (test.input().has_blob() || test.answer().has_blob() ||
        samples.size() + test.ByteSizeLong() > kMaxShownBytes) {
      continue;
    }
    samples += fmt::format(R"({}{{"input":{},"output":{}}})", samples.empty() ? "" : ",",
                           spell(test.input()), spell(test.answer()));
  }
  return "[" + samples + "]";
}

void copy_head(const ProblemHead& head, SaveProblem& save, Suite& suite) {
  ProblemSummary& summary = *save.mutable_summary();
  summary.set_title(head.title());
  summary.set_level(head.level());
  summary.set_hidden(head.hidden());
  *summary.mutable_tags() = head.tags();
  save.mutable_statement()->set_question(head.question());
  *save.mutable_statement()->mutable_images() = head.images();

  Rules& rules = *save.mutable_rules();
  rules.set_time_limit_ms(head.time_limit_ms());
  rules.set_memory_limit_mb(head.memory_limit_mb());
  rules.set_output_limit_mb(head.output_limit_mb());
  rules.set_compare(head.compare());
  rules.set_interactive(head.interactive());
  if (head.has_signature()) *rules.mutable_signature() = head.signature();

  for (const ProblemHead::File& file : head.validator().files()) {
    suite.mutable_validator()->set_language(head.validator().language());
    SourceFile& source = *suite.mutable_validator()->add_files();
    source.set_name(file.name());
    source.set_text(file.text());
  }
}

void refuse_narrow_languages(Rules& rules, int integer_bits, const Languages& languages) {
  for (const Language& language : languages.all()) {
    if (language.integer_bits >= integer_bits) continue;
    RefusedLanguage& refused = *rules.add_refused_languages();
    refused.set_language(language.id);
    refused.set_reason(fmt::format("this problem has integers beyond 2^{}, which {} cannot hold",
                                   language.integer_bits, language.id));
  }
}

}  // namespace

Result<Draft> Draft::read(std::string_view text, const Languages& languages) {
  const auto body = parse_exactly(text);
  if (!body) return Refused{body.error()};
  ProblemHead head;
  const auto checked = read_json(*body, head).and_then([&] { return check_head(head, languages); });
  if (!checked) return Refused{checked.error()};
  const json::value* cases = body->get_object().if_contains("testCases");
  if (cases == nullptr || !cases->is_array() || cases->get_array().empty() ||
      cases->get_array().size() > kMaxTests) {
    return invalid(fmt::format("testCases must be a list of 1 to {} tests", kMaxTests));
  }

  Draft draft;
  Suite suite;
  copy_head(head, draft.save, suite);
  for (const Image& image : head.images()) draft.blobs.push_back(image.file());
  TestReader reader{head, draft};
  for (const json::value& one : cases->get_array()) {
    auto test = reader.read(one, fmt::format("testCases[{}]", suite.tests_size()));
    if (!test) return Refused{test.error()};
    *suite.add_tests() = std::move(*test);
  }
  auto& tests = *suite.mutable_tests();
  const auto secrets =
      std::stable_partition(tests.begin(), tests.end(), std::mem_fn(&Test::sample));

  Rules& rules = *draft.save.mutable_rules();
  rules.set_tests(tests.size());
  rules.set_samples(secrets - tests.begin());
  refuse_narrow_languages(rules, reader.integer_bits, languages);
  draft.save.mutable_statement()->set_samples_json(samples_json(suite, head));
  draft.suite = suite.SerializeAsString();
  *rules.mutable_suite() = blob_of(draft.suite);
  return draft;
}

std::optional<std::string> refusal_of(const Rules& rules, const Language& language) {
  if (rules.has_signature() && !language.on_function) {
    return language.id + " is for stdin problems only";
  }
  for (const RefusedLanguage& refused : rules.refused_languages()) {
    if (refused.language() == language.id) return refused.reason();
  }
  return std::nullopt;
}

}  // namespace odeon::judge
