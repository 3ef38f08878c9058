#include "actors/console/words.h"

#include "tests/support/seeds.h"

namespace odeon::console {
namespace {

TEST(Words, QuotesKeepSpacesAnywhereInAWord) {
  EXPECT_EQ(split_words(R"( a	 name="b \"c\" \d" it's "" )").value(),
            (Words{"a", R"(name=b "c" \d)", "it's", ""}));
  EXPECT_FALSE(split_words(R"(a "b)"));
}

TEST(Words, AnyThatAreJoinedSplitIntoTheSame) {
  test::for_seeds(500, [](test::Random& random) {
    Words words(random.below(5));
    for (std::string& word : words) word = random.text(5, "a \t\"\\=");
    EXPECT_EQ(split_words(join_words(words)).value(), words);
  });
}

}  // namespace
}  // namespace odeon::console
