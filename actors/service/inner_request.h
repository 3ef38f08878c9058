#pragma once

#include "actors/service/access.h"

namespace odeon {

// A request that the node makes of its own routes for someone, as a client would send it.
struct InnerRequest {
  std::string method;
  std::string target;
  std::string body;
  Identity who;
  std::string idempotency_key;
};

}  // namespace odeon
