// A program that has been compiled, in a sandbox, and can be run any number of times.
#pragma once

#include <tl/expected.hpp>

#include "actors/judge/grading/toolkits.h"

namespace odeon::judge {

struct Resources {
  size_t memory_mb;
  size_t stack_mb;
};

// `base` with the command and the memory to run a recipe, but with no files.
Plan plan_to_run(Plan base, const Language& language, const Recipe& recipe, Resources resources,
                 const std::string& main_file = {});

struct Executable {
  // The error is what to tell the program's author. `wrapper` is compiled in place of the sources,
  // which it may include. Throws Fault.
  static tl::expected<Executable, std::string> compile(Jail& jail, Plan base,
                                                       const Language& language,
                                                       const Recipe& recipe, const Program& program,
                                                       Duration time_limit,
                                                       const SourceFile* wrapper = nullptr);

  // It refers to this executable's files.
  Plan plan(Resources resources) const;

  const Language* language;
  const Recipe* recipe;
  Plan base;
  std::vector<SourceFile> files;
};

}  // namespace odeon::judge
