#include "actors/service/rate_limiter.h"

namespace odeon {

RateLimiter::RateLimiter(size_t count, Duration period, size_t burst, std::string refusal)
    : interval_{Instant::duration{period} / count},
      burst_{interval_ * burst},
      refusal_{std::move(refusal)} {}

Result<void> RateLimiter::take(const std::string& key, Instant now) {
  Stripe& stripe = stripes_.at(std::hash<std::string>{}(key) % stripes_.size());
  const std::lock_guard lock{stripe.mutex};
  if (stripe.whole_at.size() >= stripe.size_to_prune_at) {
    std::erase_if(stripe.whole_at, [&](const auto& entry) { return entry.second <= now; });
    stripe.size_to_prune_at = 2 * stripe.whole_at.size() + 256;
  }

  Instant& whole_at = stripe.whole_at[key];
  const Instant after_this = std::max(whole_at, now) + interval_;
  if (const auto excess = after_this - now - burst_; excess > excess.zero()) {
    return refuse(TOO_MANY, "rate_limited", refusal_)
        .retry_after(std::chrono::ceil<Duration>(excess));
  }
  whole_at = after_this;
  return {};
}

}  // namespace odeon
