#include <gtest/gtest.h>

#include "tests/fuzz/targets.h"

namespace odeon::fuzz {
namespace {

TEST(Parsers, KeepTheirRulesOnEachExampleAndEachStartOfOne) {
  for (const Target& target : all_targets()) {
    for (const std::string_view example : target.examples) {
      for (size_t size = 0; size <= example.size(); ++size) {
        const std::string input{example.substr(0, size)};
        EXPECT_NO_THROW(target.take(input)) << target.name << ": " << testing::PrintToString(input);
      }
    }
  }
}

}  // namespace
}  // namespace odeon::fuzz
