#include "actors/service/rate_limiter.h"

#include <atomic>
#include <thread>

#include "tests/support/seeds.h"

namespace odeon {
namespace {

using namespace std::chrono_literals;

constexpr Instant kStart{1h};

TEST(RateLimiter, SaysHowLongToWaitAndChargesNothingForARefusal) {
  RateLimiter limiter{6, 1min, /*burst=*/1, "slow down"};
  ASSERT_TRUE(limiter.take("key", kStart));
  const auto refused = limiter.take("key", kStart + 2500ms);
  ASSERT_FALSE(refused);
  EXPECT_EQ(refused.error().status(), TOO_MANY);
  EXPECT_EQ(refused.error().detail(), "slow down");
  EXPECT_EQ(refused.error().retry_after_seconds(), 8);
  EXPECT_TRUE(limiter.take("key", kStart + 10s));
}

TEST(RateLimiter, AgreesWithATokenBucketForEachKey) {
  constexpr Duration kToken = 100ms;
  test::for_seeds(50, [&](test::Random& random) {
    const int burst = 1 + static_cast<int>(random.below(5));
    RateLimiter limiter{10, 1s, static_cast<size_t>(burst), ""};
    std::vector<Duration> buckets(3, burst * kToken);
    Instant now = kStart;
    for (int step = 0; step < 300; ++step) {
      const Duration pause{random.below(random.one_in(30) ? 1000 : 30)};
      now += pause;
      for (Duration& bucket : buckets) bucket = std::min(bucket + pause, burst * kToken);
      const size_t key = random.below(buckets.size());
      const bool allowed = buckets[key] >= kToken;
      if (allowed) buckets[key] -= kToken;
      ASSERT_EQ(limiter.take(std::to_string(key), now).has_value(), allowed);
    }
  });
}

TEST(RateLimiter, ACrowdOfOtherKeysDoesNotMakeItForgetOneThatOwes) {
  RateLimiter limiter{1, 1min, /*burst=*/1, ""};
  ASSERT_TRUE(limiter.take("owes", kStart));
  for (int key = 0; key < 10'000; ++key) ASSERT_TRUE(limiter.take(std::to_string(key), kStart));
  EXPECT_FALSE(limiter.take("owes", kStart + 59s));
}

TEST(RateLimiter, ThreadsShareOneAllowance) {
  RateLimiter limiter{1, 1s, /*burst=*/5000, ""};
  std::atomic<int> allowed = 0;
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread{[&] {
      for (int call = 0; call < 5000; ++call) allowed += limiter.take("key", kStart) ? 1 : 0;
    }};
  }
  threads.clear();
  EXPECT_EQ(allowed, 5000);
}

}  // namespace
}  // namespace odeon
