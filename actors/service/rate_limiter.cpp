#include "actors/service/rate_limiter.h"

namespace odeon {

RateLimiter::RateLimiter(size_t count, Duration period, size_t burst, std::string refusal)
    : interval_{Instant::duration{period} / count},
      burst_{interval_ * burst},
      refusal_{std::move(refusal)} {}

Result<void> RateLimiter::take(const std::string& key, Instant now) {
  Stripe& stripe = stripe_of(key);
  const std::lock_guard lock{stripe.mutex};
  if (stripe.whole_at.size() >= stripe.size_to_prune_at) {
    std::erase_if(stripe.whole_at, [&](const auto& entry) { return entry.second <= now; });
    stripe.size_to_prune_at = 2 * stripe.whole_at.size() + 256;
  }

  Instant& whole_at = stripe.whole_at[key];
  auto admitted = admit(whole_at, now);
  if (admitted) whole_at = std::max(whole_at, now) + interval_;
  return admitted;
}

Result<void> RateLimiter::check(const std::string& key, Instant now) {
  Stripe& stripe = stripe_of(key);
  const std::lock_guard lock{stripe.mutex};
  const auto found = stripe.whole_at.find(key);
  return found == stripe.whole_at.end() ? Result<void>{} : admit(found->second, now);
}

RateLimiter::Stripe& RateLimiter::stripe_of(const std::string& key) {
  return stripes_.at(std::hash<std::string>{}(key) % stripes_.size());
}

Result<void> RateLimiter::admit(Instant whole_at, Instant now) const {
  const auto excess = std::max(whole_at, now) + interval_ - now - burst_;
  if (excess <= excess.zero()) return {};
  return refuse(TOO_MANY, "rate_limited", refusal_)
      .retry_after(std::chrono::ceil<Duration>(excess));
}

}  // namespace odeon
