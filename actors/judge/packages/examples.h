// The example submissions of a package, and what their folders and submissions.yaml say of them.
#pragma once

#include <set>

#include "actors/judge/grading/report.pb.h"
#include "actors/judge/packages/package.h"

namespace odeon::judge {

struct Example {
  // The format knows four results, and counts a limit on memory or output as a crash.
  bool allows(Verdict verdict) const;

  std::string name;  // As in "accepted/short.py".
  std::optional<Program> program;
  std::set<std::string> results;  // Of AC, WA, TLE and RTE. Empty if it has no label.
  bool bounds_time_limit = false;
};

std::vector<Example> read_examples(const Package& package, const Languages& languages);

}  // namespace odeon::judge
