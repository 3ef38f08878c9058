// Allows each key a steady rate, and a burst above it. Safe from any thread.
//
// It is the generic cell rate algorithm: all that it keeps of a key is when its allowance will be
// whole again, and a key whose allowance is whole is forgotten.
#pragma once

#include <array>
#include <mutex>
#include <string>
#include <unordered_map>

#include "runtime/result.h"

namespace odeon {

class RateLimiter {
 public:
  // `count` for each `period`, and up to `burst` at once. `refusal` is the detail of the 429.
  RateLimiter(size_t count, Duration period, size_t burst, std::string refusal);

  Result<void> take(const std::string& key, Instant now);
  // Whether take() would succeed. It takes nothing, and keeps nothing of the key.
  Result<void> check(const std::string& key, Instant now);

 private:
  struct Stripe {
    std::mutex mutex;
    std::unordered_map<std::string, Instant> whole_at;
    size_t size_to_prune_at = 0;
  };

  Stripe& stripe_of(const std::string& key);
  Result<void> admit(Instant whole_at, Instant now) const;

  Instant::duration interval_;
  Instant::duration burst_;
  std::string refusal_;
  std::array<Stripe, 16> stripes_;
};

}  // namespace odeon
