#pragma once

#include "actors/bridge/options.h"
#include "actors/bridge/tokens.h"
#include "actors/service/api.h"

namespace odeon::bridge {

// The routes that belong to no service: guests, tickets and health. `options` and `tokens` must
// outlive the API.
void declare_core_routes(Api& api, const Options& options, const Tokens& tokens,
                         const std::vector<std::string>& services, std::function<bool()> ready);

}  // namespace odeon::bridge
