// Judges a package's example submissions on this machine, just as a server would.
#pragma once

#include "actors/judge/grading/grader.h"
#include "actors/judge/packages/examples.h"
#include "actors/judge/packages/upload.h"

namespace odeon::judge {

class Rehearsal {
 public:
  // The arguments must outlive it. Throws std::runtime_error if a server would refuse the package.
  Rehearsal(const Package& package, const Languages& languages, Grader& grader);

  const std::vector<Example>& examples() const { return examples_; }
  // Why it cannot be judged here, if it cannot.
  std::optional<std::string> excuse_for(const Example& example) const;

  // From the slowest example that must not time out.
  Duration derive_time_limit();
  const Report& judge(const Example& example, Duration time_limit);

 private:
  const Package& package_;
  const Languages& languages_;
  Grader& grader_;
  std::vector<Example> examples_;
  std::optional<Upload> upload_;
  Rules rules_;
  Program validator_;
  std::vector<Test> tests_;
  std::map<std::string, Report> reports_;
};

}  // namespace odeon::judge
