#pragma once

#include "config/host_port.h"
#include "config/units.h"

namespace odeon::cluster {

// Opens a TCP connection, and closes it again.
bool accepts_connections(const config::HostPort& address, Duration timeout);

}  // namespace odeon::cluster
