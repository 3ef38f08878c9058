#include "actors/judge/problems/problem.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#include "actors/judge/problems/catalog.h"
#include "actors/judge/problems/text_comparison.h"
#include "actors/judge/problems/values.h"
#include "config/text.h"
#include "runtime/chunk.h"
#include "tests/support/harness.h"

namespace odeon::judge {
namespace {

using namespace std::chrono_literals;

bool same(std::string_view type, std::string_view expected, std::string_view actual,
          Compare compare = EXACT) {
  return is_same_value(expected, actual, Type::parse(type).value(), compare);
}

bool accepts(std::string_view flags, std::string_view answer, std::string_view output,
             Compare compare = EXACT) {
  judge::Test test;
  for (const std::string& flag : split(flags, ' ')) test.add_validator_args(flag);
  return TextComparison::of(test, compare).value().accepts(answer, output);
}

TEST(Values, SpellingDoesNotMatterButTheValueDoes) {
  EXPECT_TRUE(same("string", R"("é🎬")", R"("\u00e9\ud83c\udfac")"));
  EXPECT_TRUE(same("tree", "[1,null,2]", "[1, null, 2, null, null]"));
  EXPECT_TRUE(same("tree", "[]", "[null]"));
  EXPECT_TRUE(same("double", "0", "-0.0"));
  EXPECT_FALSE(same("tree", "[1,null,2]", "[1,2]"));
  EXPECT_FALSE(same("long", "9007199254740994", "9007199254740993.9"));
  EXPECT_FALSE(same("int", "1", "1 1"));
  EXPECT_FALSE(same("int[]", "[]", std::string(100'000, '[')));
}

TEST(Values, UnorderedCountsRepeatsAndKeepsInnerOrder) {
  EXPECT_TRUE(same("int[][]", "[[1,2],[3]]", "[[3],[1,2]]", UNORDERED));
  EXPECT_FALSE(same("int[][]", "[[1,2],[3]]", "[[3],[2,1]]", UNORDERED));
  EXPECT_FALSE(same("int[]", "[1,1,2]", "[1,2,2]", UNORDERED));
}

TEST(Values, FloatAllowsASmallAbsoluteOrRelativeError) {
  EXPECT_TRUE(same("double[]", "[0,1000000]", "[0.000009,1000009]", FLOAT));
  EXPECT_FALSE(same("double[]", "[0,1000000]", "[0.00002,1000000]", FLOAT));
  EXPECT_FALSE(same("double[]", "[0,1]", "[0]", FLOAT));
  EXPECT_FALSE(same("double", "1", "NaN", FLOAT));
}

TEST(Values, EveryDoubleIsReadExactly) {
  const int seed = testing::UnitTest::GetInstance()->random_seed();
  std::mt19937_64 random(seed);
  for (int tries = 0; tries < 5000; ++tries) {
    const auto number = std::bit_cast<double>(random());
    if (!std::isfinite(number)) continue;
    const std::string shortest = fmt::format("{}", number);
    ASSERT_TRUE(same("double", shortest, fmt::format("{:.20e}", number))) << "seed " << seed;
    ASSERT_FALSE(same("double", shortest, fmt::format("{}", std::nextafter(number, 0))));
  }
}

TEST(TextComparison, FollowsTheFlagsOfTheDefaultValidator) {
  EXPECT_TRUE(accepts("case_insensitive", "Yes 1\n", " YES\r\n1"));
  EXPECT_FALSE(accepts("case_insensitive", "1 2", "1 2 3"));
  EXPECT_FALSE(accepts("case_insensitive", "1.0", "1"));
  EXPECT_FALSE(accepts("case_insensitive case_sensitive", "Yes", "YES"));
  EXPECT_FALSE(accepts("space_change_sensitive", "1 2\n", "1 2"));
  EXPECT_TRUE(accepts("float_absolute_tolerance 0.5", "100 no", "+1.004e2 NO"));
  EXPECT_FALSE(accepts("float_absolute_tolerance 0.5", "100", "101"));
  EXPECT_TRUE(accepts("float_relative_tolerance 0.5", "100", "149"));
  EXPECT_FALSE(accepts("float_tolerance 0.5", "100", "nan"));
  EXPECT_FALSE(accepts("float_tolerance 0.5", "100", "100x"));
}

TEST(TextComparison, WithNoFlagsFollowsTheProblem) {
  EXPECT_TRUE(accepts("", "a b\n", "a  b"));
  EXPECT_FALSE(accepts("", "a", "A"));
  EXPECT_TRUE(accepts("", "0.333333", "0.33333333", FLOAT));
  EXPECT_TRUE(accepts("", "1 2\n3 4\n", "3  4\r\n1 2", UNORDERED));
  EXPECT_FALSE(accepts("", "1 2\n3 4\n", "1 3\n2 4\n", UNORDERED));
}

TEST(Problem, AContestReservesOnlyWhatItReveals) {
  Kinds kinds;
  kinds.add<Problem>();
  kinds.add<Catalog>();
  test::Harness harness{kinds};
  RevealProblem reveal;
  reveal.set_competition_id("cup");
  reveal.set_ends_at(to_millis(harness.now() + 1h));
  const auto state_after_reveal = [&](const std::string& id, bool hidden) {
    SaveProblem save;
    save.mutable_summary()->set_hidden(hidden);
    save.mutable_rules()->set_tests(1);
    harness.call<Problem>(id, save).value();
    harness.call<Problem>(id, reveal).value();
    return harness.call<Problem>(id, GetProblem{}).value().state();
  };

  EXPECT_TRUE(reserved_by(state_after_reveal("open", false), harness.now()).empty());
  const ProblemState revealed = state_after_reveal("hidden", true);
  EXPECT_EQ(reserved_by(revealed, harness.now()), std::vector<std::string>{"cup"});
  EXPECT_TRUE(reserved_by(revealed, harness.now() + 1h).empty());
  EXPECT_EQ(harness.call<Catalog>(Catalog::kId, ListProblems{})->total(), 2);
}

TEST(Chunk, AValueComesBackWholeAfterARestart) {
  Kinds kinds;
  kinds.add<Chunk>();
  test::Harness harness{kinds};
  const std::string value = std::string(2 * kChunkBytes, 'a') + "end";
  const Blob blob = blob_of(value);
  ASSERT_EQ(blob.chunks_size(), 3);
  for (int index = 0; index < blob.chunks_size(); ++index) {
    StoreChunk store;
    store.set_content(std::string{chunk_at(value, index)});
    ASSERT_TRUE(harness.call<Chunk>(blob.chunks(index), store));
  }
  harness.restart();
  std::string read;
  for (const auto& name : blob.chunks()) read += harness.call<Chunk>(name, ReadChunk{})->content();
  EXPECT_TRUE(read == value);
}

}  // namespace
}  // namespace odeon::judge
