// Makes a command of a route that names its words, so that a service declares an action once.
//
// The parameters of the path are its arguments, in order. Those of the query and the members of the
// body follow as NAME=VALUE.
#pragma once

#include "actors/console/command.h"
#include "actors/service/api.h"
#include "actors/service/inner_request.h"

namespace odeon::console {

// Waits for the response.
using Gateway = std::function<Response(InnerRequest)>;

Command command_of(const Route& route, Gateway gateway);

}  // namespace odeon::console
