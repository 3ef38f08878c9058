// The routes, by who uses them. `options` must outlive them.
#pragma once

#include "actors/parking/options.h"
#include "actors/service/api.h"

namespace odeon::parking {

constexpr std::string_view kGate = "gate";

void declare_driver_routes(Api& api);
void declare_barrier_routes(Api& api, const Options& options);
void declare_operator_routes(Api& api);

// Checks that more than one of them makes.
Result<void> check_text(std::string_view name, std::string_view text);
Result<std::string> check_plate(std::string_view name, std::string_view text);
Result<uint32_t> page_size(const Request& request);
// Declares that parameter, and `cursor`.
Route& paged(Route& route, Shape cursor);

}  // namespace odeon::parking
