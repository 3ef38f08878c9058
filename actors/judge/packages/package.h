// A problem in the ICPC and Kattis package format, legacy or 2025-09.
//
// Whatever could change a verdict and is not supported is refused by name. Errors are
// std::runtime_error.
#pragma once

#include "actors/judge/languages/language.h"
#include "actors/judge/packages/files.h"
#include "actors/judge/problems/problem.pb.h"
#include "config/units.h"

namespace odeon::judge {

struct PackagedTest {
  std::string name;  // As in "secret/03".
  std::string_view input;
  std::string_view answer;
  std::vector<std::string> validator_args;
};

struct Package {
  Package(const std::filesystem::path& path, const Languages& languages);
  Package(const Package&) = delete;  // The tests refer to the files.

  PackageFiles files;
  bool is_legacy = true;
  ProblemHead head;  // With no question, and no title or time limit unless the metadata has them.
  std::vector<PackagedTest> tests;

  // A missing time limit is this multiple of the slowest solution, rounded up to the resolution.
  double time_multiplier = 0;
  Duration time_resolution{1000};
};

// The program that is one file, or the files of one folder. None if it is in no known language.
std::optional<Program> program_at(const PackageFiles& files, const std::string& path,
                                  const Languages& languages);

// The files and folders just under `folder`, whose name ends with a slash.
std::vector<std::string> entries_of(const PackageFiles& files, const std::string& folder);

}  // namespace odeon::judge
