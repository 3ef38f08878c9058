#pragma once

#include "actors/service/command.h"

namespace odeon::console {

// `odeon console`: one command, or a prompt with history and completion.
Command terminal_command();

}  // namespace odeon::console
