#include <cmath>

#include "actors/service/json_reader.h"
#include "actors/service/json_writer.h"
#include "tests/support/seeds.h"
#include "tests/unit/service/sample.pb.h"

namespace odeon::test {
namespace {

class Json : public testing::Test {
 protected:
  Result<Sample> read(std::string_view json) {
    Sample sample;
    return parser_.parse(json)
        .and_then([&](const auto* value) { return read_json(*value, sample); })
        .map([&] { return sample; });
  }

  std::string error(std::string_view json) {
    const auto sample = read(json);
    return sample ? "(no error)" : sample.error().detail();
  }

  // For a body that is right but for this member.
  std::string error_in(const std::string& member) { return error(R"({"text":"",)" + member + "}"); }

 private:
  JsonParser parser_{/*max_depth=*/4};
};

std::string any_text(Random& random) {
  std::string text;
  for (size_t count = random.below(random.one_in(50) ? 9000 : 12); count > 0; --count) {
    constexpr std::array kWide{"é", "\u2028", "文", "🎬"};
    text += random.one_in(4) ? kWide.at(random.below(kWide.size()))
                             : std::string{static_cast<char>(random.below(128))};
  }
  return text;
}

Sample any_sample(Random& random) {
  constexpr size_t kYear10000 = 253'402'300'800'000;
  Sample sample;
  sample.set_text(any_text(random));
  if (random.one_in(2)) sample.set_flag(random.one_in(2));
  if (random.one_in(2)) sample.set_small(static_cast<int32_t>(random.number()));
  if (random.one_in(2)) sample.set_count(random.number());
  if (random.one_in(2)) sample.set_balance(static_cast<int64_t>(random.number()));
  if (random.one_in(2)) sample.set_large(random.number());
  if (random.one_in(2)) sample.set_ratio(static_cast<double>(random.below(8000)) / 8 - 500);
  if (random.one_in(2)) sample.set_created_at(random.below(kYear10000));
  if (random.one_in(2)) sample.set_colour(random.one_in(2) ? RED : DARK_BLUE);
  if (random.one_in(2)) sample.mutable_part()->set_name(any_text(random));
  if (random.one_in(2)) sample.set_next_cursor(any_text(random));
  while (random.one_in(2)) sample.add_parts()->set_name(any_text(random));
  while (random.one_in(2)) sample.add_numbers(random.number());
  return sample;
}

TEST_F(Json, WhatIsWrittenIsOneLineAndReadsBackTheSame) {
  for_seeds(500, [this](Random& random) {
    const Sample sample = any_sample(random);
    const std::string json = to_json(sample);
    EXPECT_EQ(json.find_first_of("\r\n"), std::string::npos);
    const auto back = read(json);
    ASSERT_TRUE(back) << back.error().detail() << " in " << json;
    EXPECT_EQ(back->DebugString(), sample.DebugString());
  });
}

TEST_F(Json, IsWrittenAsItsMessageIsDeclared) {
  Sample sample;
  EXPECT_EQ(to_json(sample), R"({"text":"","parts":[],"numbers":[],"nextCursor":null})");
  sample.set_text("\"\\\n\x01é");
  sample.set_flag(false);
  sample.set_large(UINT64_MAX);
  sample.set_ratio(0.1);
  sample.set_created_at(951'782'400'007);
  sample.set_colour(DARK_BLUE);
  sample.add_parts();
  EXPECT_EQ(to_json(sample),
            R"({"text":"\"\\\n\u0001é","flag":false,"large":18446744073709551615,"ratio":0.1,)"
            R"("createdAt":"2000-02-29T00:00:00.007Z","colour":"dark_blue",)"
            R"("parts":[{"name":""}],"numbers":[],"nextCursor":null})");
}

TEST_F(Json, ANumberThatItCannotHoldIsNeverWritten) {
  Sample sample;
  sample.set_ratio(std::nan(""));
  EXPECT_THROW(to_json(sample), std::logic_error);
}

TEST_F(Json, AnObjectIsExtendedWhetherOrNotItIsEmpty) {
  std::string json = "{}";
  for (const char* members : {R"("a":"{")", "", R"("b":2)"}) extend_object(json, members);
  EXPECT_EQ(json, R"({"a":"{","b":2})");
}

TEST_F(Json, TakesNullAsAbsentAnyOffsetAndUnknownMembers) {
  const auto sample = read(R"({"text":"\ud83c\udfac","flag":null,"other":[1],"count":1e3,)"
                           R"("colour":"Red","createdAt":"1970-01-01T02:00:00.5+02:00"})");
  ASSERT_TRUE(sample);
  EXPECT_EQ(sample->text(), "🎬");
  EXPECT_FALSE(sample->has_flag());
  EXPECT_EQ(sample->count(), 1000);
  EXPECT_EQ(sample->colour(), RED);
  EXPECT_EQ(sample->created_at(), 500);
}

TEST_F(Json, ARefusalNamesTheFieldAndWhatItMustBe) {
  EXPECT_EQ(error("[]"), "the body must be a JSON object");
  EXPECT_EQ(error(R"({"text":null})"), "text is required");
  EXPECT_EQ(error_in(R"("flag":"true")"), "flag must be true or false");
  EXPECT_EQ(error_in(R"("ratio":1e999)"), "ratio must be a number");
  EXPECT_EQ(error_in(R"("parts":{})"), "parts must be a list");
  EXPECT_EQ(error_in(R"("parts":[{"name":""},{"name":1}])"), "parts[1].name must be text");
  EXPECT_EQ(error_in(R"("colour":"green")"), "colour must be one of red, dark_blue");
}

TEST_F(Json, AWholeNumberIsNeverRoundedOrWrappedToFit) {
  for (const std::string number : {"-1", "1.5", "4294967296", "\"1\"", "1e99"}) {
    EXPECT_EQ(error_in(R"("count":)" + number), "count must be a whole number from 0 to 4294967295")
        << number;
  }
  EXPECT_EQ(error_in(R"("large":18446744073709551616)"),
            "large must be a whole number from 0 to 18446744073709551615");
}

TEST_F(Json, ATimeMustExistAndHaveAnOffset) {
  for (const std::string time :
       {"0", R"("2030-01-31")", R"("2030-01-31T18:00:00")", R"("2030-02-29T18:00:00Z")"}) {
    EXPECT_EQ(error_in(R"("createdAt":)" + time),
              "createdAt must be an RFC 3339 time, such as 2030-01-31T18:00:00Z")
        << time;
  }
}

TEST_F(Json, TextThatCannotBeParsedIsToldWhyAndDoesNotSpoilTheNext) {
  const std::string cannot = "the JSON cannot be read: ";
  EXPECT_EQ(error(" \n"), cannot + "it is empty");
  EXPECT_EQ(error("{\"text\":\"\xc0\xaf\"}"), cannot + "it is not valid UTF-8");
  EXPECT_EQ(error("[[[[[]]]]]"), cannot + "it nests deeper than 4 levels");
  EXPECT_EQ(error(R"({"text":?})"), cannot + "syntax error at byte 8");
  EXPECT_TRUE(error(R"({"text":""}{})").starts_with(cannot));
  EXPECT_TRUE(error(R"({"text":"\ud83c"})").starts_with(cannot));
  EXPECT_TRUE(read(R"({"text":""})"));
}

}  // namespace
}  // namespace odeon::test
