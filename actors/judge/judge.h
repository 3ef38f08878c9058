// The online judge: problems, and solutions that are run in sandboxes for a verdict.
#pragma once

#include "actors/service/service.h"

namespace odeon::judge {

std::unique_ptr<Service> make_service();

}  // namespace odeon::judge
