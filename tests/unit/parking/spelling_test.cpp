#include "actors/parking/spelling.h"

#include <gtest/gtest.h>

#include "actors/parking/import/numbers.h"

namespace odeon::parking {
namespace {

TEST(Plates, MatchHoweverTheyAreTyped) {
  for (const char* typed : {"а 123 вс 77", "A123BC77", "a-123-bc-77", "А123ВС|77 RUS",
                            "Ａ１２３ＢＣ７７", "a\u00A0123\u200Bвc–77"}) {
    EXPECT_EQ(normal_plate(typed), "A123BC77") << typed;
  }
  EXPECT_EQ(normal_plate("авекмнорстух"), "ABEKMHOPCTYX");
}

TEST(Plates, MayBeForeign) {
  EXPECT_EQ(normal_plate("tü-ab 123"), "TÜAB123");
  EXPECT_EQ(normal_plate("tu\u0308-ab 123"), "TÜAB123");
  EXPECT_EQ(normal_plate("京A·12345"), "京A12345");
  EXPECT_EQ(normal_plate("аі 1234 вс"), "AI1234BC");
  EXPECT_EQ(normal_plate("ΙΚΥ-1234"), "IKY1234");
  EXPECT_EQ(normal_plate("WALRUS"), "WALRUS");
}

TEST(Plates, AreNotEmptyOverlongOrPartlyRead) {
  for (const char* typed : {"", " - ", "A12?BC", "***", "#1", "=A1", "A\x1b[2J"}) {
    EXPECT_EQ(normal_plate(typed), std::nullopt) << typed;
  }
  EXPECT_EQ(normal_plate(std::string(kMaxPlateLength + 1, 'A')), std::nullopt);
}

TEST(Capacities, AreReadAsSpreadsheetsWriteThem) {
  for (const char* written : {"1200", " 1 200 ", "1\u00A0200", "1,200", "1.200", "1'200", "1200.0",
                              "1 200,00", "1,200.00", "1200.000"}) {
    EXPECT_EQ(read_capacity(written).value_or(0), 1200) << written;
  }
}

TEST(Capacities, AreNotGuessed) {
  for (const char* written : {"0", "-5", "12.5", "1,20", "0.120", "12 34", "many", ".", "1e99"}) {
    EXPECT_FALSE(read_capacity(written)) << written;
  }
  EXPECT_EQ(read_capacity("120.000").error(), "may be 120 or 120000: write it with digits alone");
}

TEST(Points, AreReadWithEitherDecimalMark) {
  for (const char* written :
       {"55.75, -37.5", "55.75,-37.5", "55,75; −37,5", "55,75, -37,5", "(55.75° -37.5°)"}) {
    const Place place = read_point(written).value_or(Place{});
    EXPECT_EQ(std::pair(place.lat, place.lon), std::pair(55.75, -37.5)) << written;
  }
  for (const char* written : {"55,75", "55.75", "1, 2, 3", "nan, 1", "POINT (1 2)"}) {
    EXPECT_FALSE(read_point(written)) << written;
  }
}

}  // namespace
}  // namespace odeon::parking
