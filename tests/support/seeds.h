// Random tests that can be replayed. A failure prints its seed, and ODEON_SEED=N runs it again.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

namespace odeon::test {

class Random {
 public:
  explicit Random(uint64_t seed) : engine_{seed} {}

  uint64_t number() { return engine_(); }
  size_t below(size_t bound) { return engine_() % bound; }
  bool one_in(size_t chances) { return below(chances) == 0; }

  // Up to `most` of these letters.
  std::string text(size_t most, std::string_view letters) {
    std::string text(below(most + 1), '\0');
    for (char& letter : text) letter = letters[below(letters.size())];
    return text;
  }

 private:
  std::mt19937_64 engine_;
};

// Runs `property(Random&)` with `runs` fresh seeds, and stops at the first that fails.
template <typename Property>
void for_seeds(int runs, Property property) {
  const char* replay = std::getenv("ODEON_SEED");  // NOLINT(concurrency-mt-unsafe)
  if (replay != nullptr) runs = 1;
  for (; runs > 0 && !testing::Test::HasFailure(); --runs) {
    const uint64_t seed = replay != nullptr ? std::stoull(replay) : std::random_device{}();
    SCOPED_TRACE("ODEON_SEED=" + std::to_string(seed));
    Random random{seed};
    EXPECT_NO_THROW(property(random));
  }
}

}  // namespace odeon::test
