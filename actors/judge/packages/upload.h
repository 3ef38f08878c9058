// A package as the server takes it: the chunks of its large files, and then the problem.
#pragma once

#include "actors/judge/packages/statement.h"

namespace odeon::judge {

struct Upload {
  // `head` must have its time limit. The chunks refer to the package's files.
  Upload(const Package& package, ProblemHead head, const PackagedStatement& statement);

  std::map<std::string, std::string_view> chunks;  // By name.
  std::string json;                                // The body of PUT /problems/{id}.
};

}  // namespace odeon::judge
