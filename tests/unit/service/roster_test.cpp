#include "actors/service/roster.h"

#include <gtest/gtest.h>

namespace odeon {
namespace {

std::string read(std::string_view text) {
  const auto people = read_roster(text);
  if (!people) return people.error().detail();
  std::string all;
  for (const auto& [user, name] : *people) all.append(user).append("=").append(name).append("|");
  return all;
}

TEST(Roster, IsTheSameHoweverItWasSaved) {
  for (const char* text : {
           "id,name\n007,Zoë A\nb,B\n",
           "```csv\nid,name\n007,Zoë A\nb,B\n```\n",
           "\xEF\xBB\xBFName;User ID\r\n\"Zoë A\";007\r\n;\r\nB;b",
           "Class 3\n\nE-mail\tFirst name\tLast name\n 007\u00A0\tZoë\tA\nb\tB\n",
           "id,name,surname,email\r007,Zoë,A,z@example.org\rid,name,surname,email\rb,,B,\r",
       }) {
    EXPECT_EQ(read(text), "007=Zoë A|b=B|") << text;
  }
}

TEST(Roster, UsesOneColumnAsBothIdAndName) {
  EXPECT_EQ(read("name\n\"A, Zoë\"\n"), "A, Zoë=A, Zoë|");
  EXPECT_EQ(read("email\nz@example.org\n"), "z@example.org=z@example.org|");
}

TEST(Roster, NamesWhatIsWrong) {
  EXPECT_EQ(read("id,name\na,A\n\na,B\n"), "row 4 of the roster has 'a', as row 2 does");
  EXPECT_EQ(read("id,name\n,A\n"), "row 2 of the roster has no id");
  EXPECT_TRUE(read("id,name\na,A\nb,B, Zoë\n").starts_with("row 3 of the roster has more cells"));
  EXPECT_TRUE(read("id\n\"a\n").ends_with("row 2 opens a quote that is never closed"));
  EXPECT_TRUE(read("a,A\nb,B\n").starts_with("the roster needs a header"));
  EXPECT_TRUE(read("id\nZo\xEB\n").starts_with("the roster is not UTF-8"));
}

}  // namespace
}  // namespace odeon
