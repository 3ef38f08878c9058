// Units as people write them, and text on its way to a log.

#include "config/text.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "config/log.h"
#include "config/units.h"

namespace odeon {
namespace {

using namespace std::chrono_literals;

TEST(Units, ACountIsDigitsAlone) {
  EXPECT_EQ(parse_count("007"), 7);
  EXPECT_EQ(parse_count("18446744073709551615"), UINT64_MAX);
  for (const char* text : {"", " 1", "1 ", "+1", "-1", "1.0", "0x1", "18446744073709551616"}) {
    EXPECT_FALSE(parse_count(text)) << text;
  }
}

TEST(Units, ADurationNeedsItsUnitAndIsAtMostACentury) {
  EXPECT_EQ(parse_duration("250ms"), 250ms);
  EXPECT_EQ(parse_duration(" 10 S "), 10s);
  EXPECT_EQ(parse_duration("15m"), 15min);
  EXPECT_EQ(parse_duration("12h"), 12h);
  EXPECT_EQ(parse_duration("36525d"), 36525 * 24h);
  for (const char* text : {"", "10", "s", "1.5h", "-1s", "1h30m", "36526d", "213503982335d"}) {
    EXPECT_FALSE(parse_duration(text)) << text;
  }
}

TEST(Units, ASizeIsBinaryAndDoesNotWrapAround) {
  EXPECT_EQ(parse_size("4096"), 4096);
  EXPECT_EQ(parse_size("64kib"), 65'536);
  EXPECT_EQ(parse_size("8 MiB"), 8'388'608);
  EXPECT_EQ(parse_size("5GiB"), 5'368'709'120);
  for (const char* text : {"", "KiB", "1MB", "1.5GiB", "17179869185GiB"}) {
    EXPECT_FALSE(parse_size(text)) << text;
  }
}

TEST(Text, SplitsIntoTrimmedPiecesWithNoEmptyOne) {
  EXPECT_EQ(split(" a b ,,\tc\r\n, ", ','), (std::vector<std::string>{"a b", "c"}));
  EXPECT_TRUE(split("", ',').empty());
}

TEST(Text, PrintableSpellsOutControlsAndKeepsEveryScript) {
  EXPECT_EQ(printable({"\0\n\x1b[2J\x7f\u009b", 9}), R"(\x00\x0a\x1b[2J\x7f\x9b)");
  EXPECT_EQ(printable("£ Привет 文字 🎬"), "£ Привет 文字 🎬");
}

std::string logged(log::Level level, void (*write)()) {
  log::set_level(level);
  testing::internal::CaptureStderr();
  write();
  log::set_level(log::Level::kOff);
  return testing::internal::GetCapturedStderr();
}

TEST(Log, AUsersTextCannotForgeALineOrBeAFormat) {
  const std::string output = logged(log::Level::kDebug, [] { log::warn("by {}", "{}%v\nerror"); });
  EXPECT_EQ(output.substr(output.find(' ')), " warning by {}%v\\x0aerror\n");
}

TEST(Log, CutsAFloodShortAndStillWritesOtherLinesOfItsLevel) {
  const std::string output = logged(log::Level::kWarn, [] {
    for (int line = 0; line < 100; ++line) log::warn("flood {}", line);
    log::info("below the level");
    log::error("something else");
  });
  EXPECT_EQ(std::count(output.begin(), output.end(), '\n'), 11);
  EXPECT_TRUE(output.ends_with("error something else\n")) << output;
}

}  // namespace
}  // namespace odeon
