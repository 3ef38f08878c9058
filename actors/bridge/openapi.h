#pragma once

#include <string>

#include "actors/service/api.h"

namespace odeon::bridge {

// The routes and topics as an OpenAPI 3.1 document, in JSON. docs/api.md explains its extensions.
std::string describe_api(const Api& api, std::string_view version);

}  // namespace odeon::bridge
