#pragma once

#include "actors/service/service.h"

namespace odeon::judge {

// Sets the gauges of the cluster's one queue. If it cannot be read, they stay as they were.
void sample_queue(Backstage& backstage);

}  // namespace odeon::judge
