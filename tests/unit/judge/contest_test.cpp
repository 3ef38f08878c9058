#include <gtest/gtest.h>

#include "tests/unit/judge/arena.h"

namespace odeon::judge {
namespace {

using namespace std::chrono_literals;
using Names = std::vector<std::string>;

template <typename T>
std::string code_of(const Result<T>& result) {
  return result ? "ok" : result.error().code();
}

Names holders_of(Arena& arena, const std::string& problem) {
  return reserved_by(arena.call<Problem>(problem, GetProblem{}).value().state(), arena.now());
}

ExtendContest by(Duration time) {
  ExtendContest extend;
  extend.set_by_ms(time.count());
  return extend;
}

TEST(Contest, RevealsItsProblemsAtTheStartAndHoldsThemUntilTheEnd) {
  Arena arena;
  arena.enter("u").value();
  arena.restart();
  arena.go_to(-1ms);
  EXPECT_EQ(code_of(arena.call<Problem>("a", GetProblem{})), "not_found");
  EXPECT_TRUE(arena.competition(false).problems().empty());
  EXPECT_TRUE(arena.board().items(0).cells().empty());

  arena.go_to(0s);
  EXPECT_EQ(holders_of(arena, "a"), Names{"cup"});
  EXPECT_EQ(decode<Competition>(arena.stream(kCompetitionStream).back().data()).problems_size(), 3);
  arena.ask(by(10min)).value();
  arena.go_to(99min);
  EXPECT_EQ(holders_of(arena, "a"), Names{"cup"});
  arena.go_to(100min);
  EXPECT_EQ(holders_of(arena, "a"), Names{});
  EXPECT_EQ(code_of(arena.ask(by(10min))), "competition_over");
}

TEST(Contest, SharesAProblemOnlyWithOneThatListedItWhileItWasHidden) {
  Arena arena;
  SaveContest other = arena.saved;
  arena.call<Contest>("junior", other).value();
  arena.go_to(1min);
  other.mutable_schedule()->clear_hidden_problems();
  arena.call<Contest>("late", other).value();
  const Names holders = holders_of(arena, "a");
  EXPECT_EQ(std::set(holders.begin(), holders.end()), (std::set<std::string>{"cup", "junior"}));
}

TEST(Contest, KeepsAProblemThatIsSavedAgainAsHiddenAndLetsGoOfOneThatItDrops) {
  Arena arena;
  arena.go_to(1min);
  SaveProblem mended;
  mended.mutable_summary()->set_hidden(true);
  mended.mutable_rules()->set_tests(2);
  arena.call<Problem>("a", mended).value();
  arena.saved.mutable_schedule()->mutable_problems()->RemoveLast();
  arena.ask(arena.saved).value();
  EXPECT_EQ(holders_of(arena, "a"), Names{"cup"});
  EXPECT_EQ(holders_of(arena, "c"), Names{});
}

TEST(Contest, AdmitsByTheTimeOfReceiptAndSaysWhyNot) {
  Arena arena;
  arena.enter("u").value();
  arena.go_to(95min);
  EXPECT_EQ(code_of(arena.submit("u", "a", -1ms)), "competition_not_started");
  EXPECT_EQ(code_of(arena.submit("u", "a", 90min)), "competition_over");
  EXPECT_EQ(code_of(arena.submit("stranger", "a", 0s)), "not_registered");
  EXPECT_EQ(code_of(arena.submit("u", "z", 0s)), "problem_not_in_competition");
  EXPECT_EQ(code_of(arena.enter("stranger")), "competition_over");
  arena.judge(arena.submit("u", "a", 90min - 1ms).value(), ACCEPTED);
  EXPECT_EQ(arena.board().items(0).time_seconds(), 5399);
  EXPECT_EQ(arena.competition().progress().submissions(), 1);
}

TEST(Contest, IsFinalOnceEveryNodeIsAccountedForAndEveryVerdictIsIn) {
  const Names nodes{"n1", "n2", "n3"};
  WaiveNode waive;
  waive.set_node("n3");
  Arena arena;
  arena.enter("u").value();
  arena.go_to(89min);
  arena.clear("n3", nodes);  // Its clock is ahead, and the contest could still be extended.
  EXPECT_EQ(code_of(arena.ask(waive)), "node_not_awaited");

  arena.go_to(91min);
  arena.clear("n1", nodes);
  const std::string pending = arena.submit("u", "a", 89min).value();
  arena.clear("n2", {"n1", "n2"});
  arena.restart();
  arena.judge(pending, ACCEPTED);
  EXPECT_FALSE(arena.board().final());
  EXPECT_EQ(arena.competition().progress().waiting_for(0), "n3");
  EXPECT_EQ(arena.call<Calendar>(Calendar::kId, ListUnclosed{})->items_size(), 1);

  EXPECT_TRUE(arena.ask(waive)->final());
  EXPECT_EQ(arena.call<Calendar>(Calendar::kId, ListUnclosed{})->items_size(), 0);
  EXPECT_EQ(code_of(arena.submit("u", "b", 89min)), "competition_over");
  arena.judge(pending, VERDICT_UNSET, 2);
  EXPECT_FALSE(arena.board().final());
  arena.judge(pending, WRONG_ANSWER, 2);
  EXPECT_TRUE(arena.board().final());
  EXPECT_EQ(arena.board().items(0).solved(), 0);
}

TEST(Contest, ShowsThePublicTheSameWhateverTheVerdictsDuringTheFreeze) {
  const auto all_that_is_public = [](Verdict verdict) {
    Arena arena{ICPC, 30min};
    arena.enter("u").value();
    arena.enter("v").value();
    std::string seen;
    for (const Duration at : {60min, 61min, 62min}) {
      arena.go_to(at);
      arena.judge(arena.submit("v", "a", at).value(), verdict);
      arena.ask(by(1min)).value();
      seen += arena.board().DebugString() + arena.competition(false).DebugString();
    }
    arena.go_to(100min);
    arena.clear("node", {"node"});
    arena.advance(1s);
    EXPECT_FALSE(arena.board().final());
    EXPECT_EQ(arena.board().items(1).cells(0).pending(), 3);
    for (const Event& event : arena.events<Contest>(Arena::kId)) seen += event.DebugString();

    arena.ask(Unfreeze{}).value();
    EXPECT_TRUE(arena.board().final());
    EXPECT_EQ(arena.board().items(0).user_id(), verdict == ACCEPTED ? "v" : "u");
    return seen;
  };
  EXPECT_EQ(all_that_is_public(ACCEPTED), all_that_is_public(WRONG_ANSWER));
  EXPECT_EQ(all_that_is_public(COMPILE_ERROR), all_that_is_public(WRONG_ANSWER));
}

TEST(Contest, RefusesAChangeThatWouldMoveWhatItHasAdmitted) {
  Arena arena{TIME, 30min};
  arena.enter("u").value();
  arena.go_to(20min);
  arena.judge(arena.submit("u", "a", 20min).value(), ACCEPTED);
  const auto changed = [&](auto change) {
    SaveContest save = arena.saved;
    change(*save.mutable_schedule());
    return code_of(arena.ask(save));
  };
  const std::string refused = "competition_under_way";
  EXPECT_EQ(changed([](Schedule& next) { next.set_starts_at(next.starts_at() + 1); }), refused);
  EXPECT_EQ(changed([](Schedule& next) { next.set_problems(0, "z"); }), refused);
  EXPECT_EQ(changed([](Schedule& next) { next.set_ends_at(next.starts_at() + 1); }), refused);
  EXPECT_EQ(changed([](Schedule& next) { next.set_freeze_ms(Duration{70min}.count()); }), refused);
  EXPECT_EQ(changed([](Schedule& next) { next.set_scoring(ICPC); }), "ok");
  EXPECT_EQ(arena.board().items(0).penalty_minutes(), 20);
}

TEST(Contest, RejudgesALargeProblemAWindowAtATime) {
  Arena arena;
  arena.enter("u").value();
  arena.go_to(1min);
  Names ids;
  for (Duration at{}; ids.size() < Contest::kRejudgeWindow + 10; ++at) {
    arena.judge(ids.emplace_back(arena.submit("u", "a", at).value()), WRONG_ANSWER);
  }
  RejudgeProblem rejudge;
  rejudge.set_problem_id("a");
  EXPECT_EQ(arena.ask(rejudge)->progress().unjudged(), Contest::kRejudgeWindow);
  arena.restart();
  arena.advance(1s);
  EXPECT_EQ(arena.round_of(ids.back()), 1);
  for (size_t at = 0; at < 10; ++at) arena.judge(ids[at], WRONG_ANSWER, 2);
  arena.advance(1s);
  EXPECT_EQ(arena.round_of(ids.front()), 2);
  EXPECT_EQ(arena.round_of(ids.back()), 2);
  EXPECT_TRUE(arena.competition().progress().rejudging().empty());
}

TEST(Contest, PushesFourTimesASecondAtMost) {
  Arena arena;
  arena.advance(1s);
  const size_t before = arena.stream(kLeaderboardStream).size();
  for (int user = 0; user < 100; ++user) {
    arena.enter(std::to_string(user)).value();
    arena.advance(10ms);
  }
  const std::vector<Event> pushes = arena.stream(kLeaderboardStream);
  EXPECT_EQ(pushes.size() - before, 5);  // At 0, 250, 500, 750 and 1,000 ms.
  EXPECT_EQ(decode<Leaderboard>(pushes.back().data()).total(), 100);
}

}  // namespace
}  // namespace odeon::judge
