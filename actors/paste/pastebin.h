// The pastebin: anyone pastes text, and gets a short link that no one can guess.
#pragma once

#include "actors/service/service.h"

namespace odeon::paste {

std::unique_ptr<Service> make_service();

}  // namespace odeon::paste
