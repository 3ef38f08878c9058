#pragma once

#include "actors/service/api.h"

namespace odeon::live {

// `reader` is who may read comments.
void declare_routes(Api& api, const Access& reader);

}  // namespace odeon::live
