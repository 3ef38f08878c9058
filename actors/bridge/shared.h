#pragma once

#include <atomic>

#include "actors/bridge/authority.h"
#include "actors/bridge/certificate.h"
#include "actors/bridge/client_address.h"
#include "actors/bridge/options.h"
#include "actors/bridge/pages.h"
#include "actors/bridge/route_table.h"
#include "actors/service/rate_limiter.h"

namespace odeon::bridge {

// What all of the bridge's loops use. Each part is constant or safe from any thread.
struct Shared {
  const Options& options;
  const Api& api;
  const Authority& authority;
  size_t loops;
  RateLimiter user_rate;
  RateLimiter address_rate;
  const RouteTable routes{api};
  const Pages pages{api, options};
  const TrustedProxies proxies{options.trusted_proxies};
  const std::unique_ptr<Certificate> certificate{
      options.uses_tls() ? std::make_unique<Certificate>(options.tls) : nullptr};
  std::atomic<size_t> connections = 0;
};

}  // namespace odeon::bridge
