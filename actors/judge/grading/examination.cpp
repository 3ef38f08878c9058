#include "actors/judge/grading/examination.h"

#include <fmt/core.h>

#include "actors/judge/grading/toolkits.h"
#include "actors/judge/sandbox/self_test.h"

namespace odeon::judge {
namespace {

using enum Finding::Grade;

std::string how_to_get(const std::string& tool) {
  static const std::map<std::string, std::string> kPackages{
      {"/usr/bin/python3", "python3 python3-sortedcontainers"},
      {"/usr/bin/node", "nodejs node-lodash"},
      {"/usr/bin/esbuild", "esbuild"},
      {"/usr/bin/java", "default-jdk-headless"},
      {"/usr/bin/javac", "default-jdk-headless"},
      {"/usr/bin/jar", "default-jdk-headless"},
      {"/usr/bin/g++", "g++"},
      {"/usr/bin/gcc", "gcc libc6-dev"},
      {"/usr/bin/ld.gold", "binutils"}};
  const auto found = kPackages.find(tool);
  return found != kPackages.end() ? "apt install " + found->second
                                  : "Install it, or mend the language's row in judge.languages";
}

// `toolkits` is null if there are no sandboxes to build in.
Finding examine_language(const Language& language, Toolkits* toolkits) {
  if (const auto tool = language.missing_tool()) {
    return {kDoubtful, language.id, fmt::format("not offered: {} is missing", *tool),
            how_to_get(*tool)};
  }
  if (toolkits == nullptr) return {kSound, language.id, "its tools are installed"};
  try {
    toolkits->plan_for(language);
    return {kSound, language.id, "ready"};
  } catch (const Fault& fault) {
    return {kFaulty, language.id, fault.what(),
            "Set judge.toolkits to a folder that this user can write in, or reinstall the tools"};
  }
}

}  // namespace

void check_is_hidden(const std::filesystem::path& data, const Languages& languages) {
  std::vector<std::string> shown{"/usr"};
  for (const Language& language : languages.all()) {
    shown.insert(shown.end(), language.shows.begin(), language.shows.end());
  }
  for (const std::string& folder : shown) {
    if (!(weakly_canonical(data) / "").string().starts_with(folder + "/")) continue;
    throw Fault{fmt::format("sandboxes can read {}: move the data directory out of it", folder)};
  }
}

std::vector<Finding> examine_machine(const GradingOptions& options,
                                     const std::filesystem::path& data) {
  const Languages languages{options.languages_file};
  std::vector<Finding> findings;
  std::unique_ptr<Jail> jail;
  std::optional<Toolkits> toolkits;
  try {
    check_is_hidden(data, languages);
    jail = open_tested_jail();
    toolkits.emplace(*jail, options.toolkits);
    findings.push_back({kSound, "sandbox", "every limit holds"});
  } catch (const Fault& fault) {
    findings.push_back({kFaulty, "sandbox", "the judge would be off", fault.what()});
  }
  for (const Language& language : languages.all()) {
    findings.push_back(examine_language(language, toolkits ? &*toolkits : nullptr));
  }
  return findings;
}

}  // namespace odeon::judge
