#pragma once

#include "runtime/call.h"

namespace odeon::judge {

// A contest on the demo's problems that is running at `now`, and one that is to come.
std::vector<Call> demo_contests(Time now);

}  // namespace odeon::judge
