// The figures of clients and their streams, over all loops.
#pragma once

#include "config/metrics.h"

namespace odeon::bridge {

inline const metrics::Gauge kConnections{"odeon_connections", "Clients that are connected"};
inline const metrics::Gauge kSubscriptions{"odeon_subscriptions", "Their subscriptions to topics"};
inline const metrics::Counter kEventsSent{"odeon_events_sent_total",
                                          "Events sent, counted once for each subscriber"};
inline const metrics::Gauge kSlowClients{"odeon_slow_clients",
                                         "Clients that are not taking what is sent to them"};
inline const metrics::Counter kSlowClientsDropped{"odeon_slow_clients_dropped_total",
                                                  "Those that were disconnected for it"};

}  // namespace odeon::bridge
