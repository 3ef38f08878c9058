#pragma once

#include <functional>
#include <thread>

#include "config/units.h"

namespace odeon {

// A thread that waits for `pause` and then runs `chore`, again and again until it is destroyed.
// `name` is what a profiler shows, and has at most 15 characters.
std::jthread every(Duration pause, const char* name,
                   std::function<void(const std::stop_token&)> chore);

}  // namespace odeon
