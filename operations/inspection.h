#pragma once

#include "runtime/inspection.pb.h"

namespace odeon::operations {

// A JSON object of an entity's state, timers and what it has set aside, with every message opened.
std::string describe(const Inspection& found);

}  // namespace odeon::operations
