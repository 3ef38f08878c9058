// Parking: drivers find lots on a map and hold spaces, and barriers report cars in and out.
#pragma once

#include "actors/service/service.h"

namespace odeon::parking {

std::unique_ptr<Service> make_service();

}  // namespace odeon::parking
