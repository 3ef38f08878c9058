#pragma once

#include <vector>

#include "runtime/call.h"

namespace odeon::parking {

// Sets up made-up lots in Moscow, St Petersburg and Vladivostok, with some cars in them.
std::vector<Call> demo_lots();

}  // namespace odeon::parking
