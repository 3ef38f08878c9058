// odeon problem import, odeon problem verify and odeon judge check.
#pragma once

#include "actors/judge/grading/options.h"
#include "actors/service/command.h"

namespace odeon::judge {

// The options are read when a command runs, and must outlive it.
std::vector<Command> commands(const GradingOptions& options);

}  // namespace odeon::judge
