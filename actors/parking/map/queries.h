#pragma once

#include "actors/service/request.h"

namespace odeon::parking {

// GET /lots, by a box or by a point.
Task find_lots(Request& request);

}  // namespace odeon::parking
