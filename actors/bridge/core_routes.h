#pragma once

#include "actors/bridge/authority.h"
#include "actors/service/api.h"

namespace odeon::bridge {

// The routes that belong to no service: guests, tickets, revocations, health and the description.
// `options` and `authority` must outlive the API.
void declare_core_routes(Api& api, const Options& options, Authority& authority,
                         const std::vector<std::string>& services, std::function<bool()> ready);

}  // namespace odeon::bridge
