#include "actors/service/read_cache.h"

#include <gtest/gtest.h>

namespace odeon {
namespace {

using namespace std::chrono_literals;

TEST(ReadCache, ServesACopyForItsLifeFromBeforeTheReadAndHasOneCallerRenewIt) {
  ReadCache<int> cache{800ms, kMiB};
  const Instant asked = Instant{1h};
  cache.keep("a", 1, 0, asked);
  EXPECT_EQ(*cache.find("a", asked + 699ms), 1);
  EXPECT_EQ(cache.find("a", asked + 700ms), nullptr);
  EXPECT_EQ(*cache.find("a", asked + 799ms), 1);
  EXPECT_EQ(cache.find("a", asked + 800ms), nullptr);
}

TEST(ReadCache, GoesOnServingThroughALongGraceWhileOneCallerRenews) {
  ReadCache<int> cache{800ms, kMiB, 600ms};
  const Instant asked = Instant{1h};
  cache.keep("a", 1, 0, asked);
  EXPECT_EQ(cache.find("a", asked + 200ms), nullptr);
  EXPECT_NE(cache.find("a", asked + 799ms), nullptr);
}

TEST(ReadCache, KeepsToItsBudgetAndGetsItBackFromLapsedCopies) {
  ReadCache<int> cache{1s, 15 * kKiB};
  const Instant start = Instant{1h};
  cache.keep("a", 1, 10 * kKiB, start);
  EXPECT_EQ(*cache.keep("b", 2, 10 * kKiB, start), 2);
  EXPECT_EQ(cache.find("b", start), nullptr);
  cache.keep("b", 3, 10 * kKiB, start + 1s);
  EXPECT_NE(cache.find("b", start + 1s), nullptr);
}

TEST(ReadCache, OnceItHasManyKeepsOnlyAKeyThatComesAgain) {
  ReadCache<int> cache{1s, kMiB};
  const Instant now = Instant{1h};
  for (int key = 0; key < 1000; ++key) cache.keep(std::to_string(key), key, 0, now);
  EXPECT_EQ(cache.find("999", now), nullptr);
  cache.keep("999", 999, 0, now);
  EXPECT_NE(cache.find("999", now), nullptr);
}

}  // namespace
}  // namespace odeon
