// The `odeon` command.
#pragma once

#include <memory>
#include <vector>

#include "actors/service/service.h"

namespace odeon::program {

using Services = std::vector<std::unique_ptr<Service>>;

// Returns the exit status: 0, 1 for a failure, or 2 for a command line that makes no sense.
int run(int argc, char** argv, const Services& services);

}  // namespace odeon::program
