#include "actors/judge/packages/examples.h"

#include <fnmatch.h>

#include "actors/judge/packages/yaml.h"

namespace odeon::judge {
namespace {

using Results = std::set<std::string>;

const std::string kFolder = "submissions/";

// Every test's result must be permitted, and at least one must be required.
struct Label {
  Results permitted{"AC", "WA", "TLE", "RTE"};
  Results required = permitted;
};

std::optional<Label> label_of_folder(const std::string& folder) {
  const std::map<std::string, Label> labels{
      {"accepted", {{"AC"}, {"AC"}}},
      {"rejected", {{"AC", "WA", "TLE", "RTE"}, {"WA", "TLE", "RTE"}}},
      {"wrong_answer", {{"AC", "WA"}, {"WA"}}},
      {"time_limit_exceeded", {{"AC", "TLE"}, {"TLE"}}},
      {"run_time_error", {{"AC", "RTE"}, {"RTE"}}},
      {"brute_force", {{"AC", "TLE", "RTE"}, {"TLE", "RTE"}}}};
  return labels.contains(folder) ? std::optional{labels.at(folder)} : std::nullopt;
}

// The rule for a folder replaces its default. Any other narrows it.
void apply(const Yaml& rule, const std::string& key, bool replaces, Results& results) {
  if (!rule.has(key)) return;
  const std::vector<std::string> given = rule.words(key);
  if (replaces) results = {given.begin(), given.end()};
  std::erase_if(results,
                [&](const std::string& one) { return std::ranges::count(given, one) == 0; });
}

Example read_example(const Package& package, const Yaml& rules, const std::string& name,
                     const Languages& languages) {
  Example example{name, program_at(package.files, kFolder + name, languages)};
  const std::string folder = name.substr(0, name.find('/'));
  std::optional<Label> label = label_of_folder(folder);
  std::optional<std::string> use_for_time_limit;
  for (const std::string& glob : rules.keys()) {
    if (fnmatch(glob.c_str(), name.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) != 0) continue;
    const Yaml rule = rules.map(glob);
    if (!label && (rule.has("permitted") || rule.has("required"))) label.emplace();
    if (rule.has("use_for_time_limit")) use_for_time_limit = rule.text("use_for_time_limit");
    if (!label) continue;
    apply(rule, "permitted", glob == folder, label->permitted);
    apply(rule, "required", glob == folder, label->required);
  }
  if (!label) return example;

  // The judge stops at the first test that fails, so that test's result is the one to check.
  example.results = label->permitted;
  if (!label->required.contains("AC")) example.results.erase("AC");
  const bool by_default =
      package.is_legacy ? folder == "accepted" : !label->permitted.contains("TLE");
  example.bounds_time_limit =
      use_for_time_limit == "lower" || (by_default && use_for_time_limit != "false");
  return example;
}

}  // namespace

bool Example::allows(Verdict verdict) const {
  const std::map<Verdict, std::string> names{{ACCEPTED, "AC"},      {WRONG_ANSWER, "WA"},
                                             {TIME_LIMIT, "TLE"},   {RUNTIME_ERROR, "RTE"},
                                             {MEMORY_LIMIT, "RTE"}, {OUTPUT_LIMIT, "RTE"}};
  return names.contains(verdict) && results.contains(names.at(verdict));
}

std::vector<Example> read_examples(const Package& package, const Languages& languages) {
  const Yaml rules{package.files, kFolder + "submissions.yaml"};
  std::vector<Example> examples;
  for (const std::string& folder : entries_of(package.files, kFolder)) {
    for (const std::string& path : entries_of(package.files, folder + "/")) {
      examples.push_back(read_example(package, rules, path.substr(kFolder.size()), languages));
    }
  }
  return examples;
}

}  // namespace odeon::judge
