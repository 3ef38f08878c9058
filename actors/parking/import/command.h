#pragma once

#include "actors/service/command.h"

namespace odeon::parking {

// `odeon lots import`.
Command import_command();

}  // namespace odeon::parking
