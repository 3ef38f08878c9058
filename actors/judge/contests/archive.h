// odeon contest export
#pragma once

#include "actors/judge/grading/options.h"
#include "actors/service/command.h"

namespace odeon::judge {

// The options are read when the command runs, and must outlive it.
Command export_command(const GradingOptions& options);

}  // namespace odeon::judge
