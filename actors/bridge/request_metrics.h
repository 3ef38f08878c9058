// Counts and times requests by their route. Each thread finds its figures without a lock.
#pragma once

#include "actors/service/api.h"

namespace odeon::bridge {

// For a request that is refused before it runs. `route` is null if it has none.
void count_refusal(const Route* route, const Refusal& refusal);

// The same function, which also counts the request that begins now.
std::function<void(Response)> measured(const Route& route, std::function<void(Response)> respond);

}  // namespace odeon::bridge
