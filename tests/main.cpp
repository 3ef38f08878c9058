#include <gtest/gtest.h>

#include <cstdlib>

#include "config/log.h"

// Many tests cause errors on purpose, so the log is off unless ODEON_TEST_LOG names a level.
int main(int argc, char** argv) {
  const char* level = std::getenv("ODEON_TEST_LOG");  // NOLINT(concurrency-mt-unsafe)
  if (level == nullptr || !odeon::log::set_level(level)) {
    odeon::log::set_level(odeon::log::Level::kOff);
  }
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
