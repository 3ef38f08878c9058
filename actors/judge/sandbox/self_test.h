// Proves that sandboxes hold on this machine, with small programs that pass each limit.
#pragma once

#include <memory>

#include "actors/judge/sandbox/sandbox.h"

namespace odeon::judge {

// Throws a Fault that says what does not hold, and how to mend it.
std::unique_ptr<Jail> open_tested_jail();

}  // namespace odeon::judge
