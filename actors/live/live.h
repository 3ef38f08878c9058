// Live comments: people post to a video, and everyone who watches sees them in one order.
#pragma once

#include "actors/service/service.h"

namespace odeon::live {

std::unique_ptr<Service> make_service();

}  // namespace odeon::live
