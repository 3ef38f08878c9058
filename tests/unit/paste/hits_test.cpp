#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "actors/paste/calendar.h"
#include "actors/paste/hit_counter.h"
#include "actors/paste/link.h"
#include "tests/unit/paste/bin.h"

namespace odeon::paste {
namespace {

enum class Loss { kNone, kCall, kAnswer };

void send(HitCounter& counter, Bin& bin, Loss loss = Loss::kNone) {
  counter.send([&](const Call& call) {
    const uint64_t number = loss == Loss::kCall ? 0 : bin.start(call, call.retry_key);
    bin.settle();
    return loss == Loss::kNone ? bin.answer(number).value() : Answer{outcome_unknown()};
  });
}

using Months = std::map<std::string, uint64_t>;

Months hits_of(Bin& bin, uint64_t link) {
  GetHits get;
  get.set_link(link);
  const Stats stats = bin.call<Ledger>(Ledger::kId, get).value();
  Months months;
  for (const auto& month : stats.months()) months[month.month()] = month.hits();
  return months;
}

// The hits by link, from a whole survey.
std::map<uint64_t, uint64_t> survey(Bin& bin, std::optional<Month> month = {}) {
  Survey request;
  if (month) request.set_month(*month);
  std::map<uint64_t, uint64_t> hits;
  while (true) {
    const SurveyPart part = bin.call<Ledger>(Ledger::kId, request).value();
    for (const auto& row : part.rows()) EXPECT_TRUE(hits.emplace(row.link(), row.hits()).second);
    if (!part.has_next_link()) return hits;
    request.set_first_link(part.next_link());
  }
}

RC_GTEST_PROP(Hits, AreEachCountedOnceWhateverIsLost, ()) {
  Bin bin;
  HitCounter counter;
  // Both ends of the range, and both sides of a bucket's edge.
  const std::vector<uint64_t> links{0, 1, (1 << 30) - 1, 1 << 30, *parse_link("zzzzzzz")};
  std::map<uint64_t, Months> expected;
  for (int steps = *rc::gen::inRange(0, 80); steps > 0; --steps) {
    const uint64_t link = *rc::gen::elementOf(links);
    const Time time = bin.now() + std::chrono::days{*rc::gen::inRange(0, 100)};
    counter.count(link, time);
    ++expected[link][month_text(month_of(time))];
    const Loss loss = *rc::gen::element(Loss::kNone, Loss::kCall, Loss::kAnswer);
    if (*rc::gen::inRange(0, 6) == 1) send(counter, bin, loss);
  }
  send(counter, bin);
  bin.restart();
  for (const uint64_t link : links) RC_ASSERT(hits_of(bin, link) == expected[link]);
}

TEST(Hits, FallInTheMonthOfTheReadAndGoWithTheirPaste) {
  Bin bin;  // It starts at midnight on 1 January 2030.
  HitCounter counter;
  ASSERT_TRUE(bin.call<Paste>(link_text(1), draft("January")));
  bin.advance(31 * 24h);
  ASSERT_TRUE(bin.call<Paste>(link_text(2), draft("February")));
  for (const Time time : {bin.now() - 1ms, bin.now(), bin.now()}) counter.count(1, time);
  send(counter, bin);
  EXPECT_EQ(hits_of(bin, 1), (Months{{"2030-01", 1}, {"2030-02", 2}}));
  using testing::ElementsAre;
  using testing::Pair;
  EXPECT_THAT(survey(bin), ElementsAre(Pair(1, 3), Pair(2, 0)));
  EXPECT_THAT(survey(bin, parse_month("2030-01")), ElementsAre(Pair(1, 1)));
  EXPECT_THAT(survey(bin, parse_month("2030-02")), ElementsAre(Pair(1, 2), Pair(2, 0)));

  for (const uint64_t link : {1, 2}) counter.count(link, bin.now());
  bin.remove(link_text(1));
  send(counter, bin);  // A late hit.
  bin.advance(1min);
  EXPECT_THAT(survey(bin), ElementsAre(Pair(2, 1)));
  bin.remove(link_text(2));
  bin.advance(1min);
  EXPECT_EQ(bin.stored_keys(), 0);
}

TEST(Survey, GivesEachPasteOnceOverSeveralTurns) {
  Bin bin;
  HitCounter counter;
  std::map<uint64_t, uint64_t> expected;
  for (uint64_t at = 0; at < Ledger::kSurveyStep + 10; ++at) {
    Listing listing;
    listing.set_link(at * 100'000'000);
    bin.start<Ledger>(Ledger::kId, listing);
    expected[listing.link()] = at % 3;
    for (uint64_t hit = 0; hit < at % 3; ++hit) counter.count(listing.link(), bin.now());
  }
  send(counter, bin);
  EXPECT_EQ(survey(bin), expected);
}

}  // namespace
}  // namespace odeon::paste
