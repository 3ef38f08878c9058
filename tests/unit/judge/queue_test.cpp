// Submissions and their queue on the real runtime, with the test in the place of the workers.

#include "actors/judge/submissions/queue.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "actors/judge/submissions/author.h"
#include "actors/judge/submissions/referee.h"
#include "actors/judge/submissions/submission.h"
#include "tests/support/harness.h"

namespace odeon::judge {
namespace {

using namespace std::chrono_literals;

constexpr size_t kCapacity = 40;

// Stands in for a contest, and passes on what it hears as events.
class Listener : public Entity<Nothing> {
 public:
  static constexpr std::string_view kKind = Referee::kKind;
  using Commands = CommandList<Judged, ReadStream>;

  void on(Turn& turn, const Judged& judged) { turn.publish(make_event("heard", 0, "", judged)); }
  void on(Turn& /*turn*/, const ReadStream& /*read*/) {}
};

Kinds kinds() {
  Kinds all;
  all.add<Queue>(kCapacity);
  all.add<Submission>();
  all.add<Author>();
  all.add<Listener>();
  return all;
}

struct World : test::Harness {
  World() : Harness{kinds()} {
    call<Listener>("cup", ReadStream{}).value();
    beat();
  }

  void beat(const std::vector<std::string>& holding = {}, bool is_leaving = false) {
    Heartbeat beat;
    beat.mutable_node()->set_name("node");
    beat.mutable_node()->add_languages("python");
    beat.mutable_holding()->Add(holding.begin(), holding.end());
    beat.set_incarnation(incarnation);
    beat.set_is_leaving(is_leaving);
    call<Queue>(Queue::kId, beat).value();
  }

  // The id's first letter is its user. A capital is a contestant.
  void submit(const std::string& id, const std::string& language = "python", bool trial = false) {
    Submit submit;
    submit.set_user_id(id.substr(0, 1));
    submit.set_language(language);
    submit.set_is_trial(trial);
    if (id[0] < 'a') submit.set_competition_id("cup");
    call<Submission>(id, submit).value();
  }

  // Its id is empty if there is none.
  Job pull() {
    Pull pull;
    pull.set_node("node");
    return call<Queue>(Queue::kId, pull).value().job();
  }

  std::string users_served(int count) {
    std::string users;
    while (count-- > 0) users += pull().user_id();
    return users;
  }

  void finish(const Job& job, Verdict verdict) {
    Finish finish;
    finish.set_round(job.round());
    finish.mutable_report()->set_verdict(verdict);
    call<Submission>(job.submission_id(), finish).value();
  }

  Verdict verdict_of(const std::string& id) {
    return call<Submission>(id, GetSubmission{}).value().check().verdict();
  }

  bool is_full_for(const std::string& user) {
    CheckRoom question;
    question.set_user_id(user);
    return call<Queue>(Queue::kId, question).value().is_full();
  }

  size_t queued() {
    const QueueStatus status = call<Queue>(Queue::kId, GetQueue{}).value();
    return status.waiting() + status.running();
  }

  uint64_t incarnation = 1;
};

TEST(Queue, UsersTakeTurnsHoweverManyEachHasQueued) {
  World world;
  for (const char* id : {"a1", "a2", "a3", "a4", "a5", "b1", "b2"}) world.submit(id);
  EXPECT_EQ(world.users_served(2), "ab");
  world.restart();
  world.submit("c1");
  EXPECT_EQ(world.users_served(9), "abcaaa");
}

TEST(Queue, ContestsGoFirstButPracticeIsNotStarved) {
  World world;
  for (const char* id : {"a1", "a2", "a3"}) world.submit(id);
  for (int count = 0; count < 9; ++count) world.submit("C" + std::to_string(count));
  EXPECT_EQ(world.users_served(12), "CCCCaCCCCaCa");
}

TEST(Queue, ANodeGetsOnlyTheLanguagesThatItHas) {
  World world;
  world.submit("a1", "java");
  world.submit("b1");
  EXPECT_EQ(world.users_served(2), "b");
}

TEST(Queue, OneUserCannotFillItForOthers) {
  World world;
  for (size_t count = 0; count < kCapacity / 2; ++count) world.submit("a" + std::to_string(count));
  EXPECT_TRUE(world.is_full_for("a"));
  EXPECT_FALSE(world.is_full_for("b"));
}

TEST(Queue, ALeaseLastsWhileItIsRenewed) {
  World world;
  world.submit("a1");
  world.pull();
  for (int beats = 0; beats < 5; ++beats) {
    world.advance(Queue::kLease / 2);
    world.beat({"a1"});
  }
  EXPECT_EQ(world.users_served(1), "");
  world.advance(Queue::kLease);
  EXPECT_EQ(world.pull().attempts(), 2);
}

TEST(Queue, AJobThatKeepsKillingItsNodeBecomesAJudgeError) {
  World world;
  world.submit("a1");
  for (uint32_t attempt = 1; attempt <= Queue::kMaxAttempts; ++attempt) {
    ASSERT_EQ(world.pull().attempts(), attempt);
    ++world.incarnation;
    world.beat();
  }
  EXPECT_EQ(world.verdict_of("a1"), JUDGE_ERROR);
  EXPECT_EQ(world.queued(), 0);
}

TEST(Queue, ACleanStopIsNotAnAttempt) {
  World world;
  world.submit("a1");
  world.pull();
  world.beat({}, /*is_leaving=*/true);
  EXPECT_EQ(world.pull().attempts(), 1);
}

TEST(Submission, AReportFromBeforeARejudgeIsIgnored) {
  World world;
  world.submit("a1");
  const Job old = world.pull();
  ASSERT_TRUE(world.call<Submission>("a1", Rejudge{}));
  world.finish(old, ACCEPTED);
  EXPECT_EQ(world.verdict_of("a1"), VERDICT_UNSET);
  world.finish(world.pull(), WRONG_ANSWER);
  EXPECT_EQ(world.verdict_of("a1"), WRONG_ANSWER);
}

TEST(Submission, ATrialIsForgotten) {
  World world;
  world.submit("a1", "python", /*trial=*/true);
  world.finish(world.pull(), ACCEPTED);
  EXPECT_EQ(world.verdict_of("a1"), ACCEPTED);
  world.advance(Submission::kTrialLife);
  EXPECT_EQ(world.call<Submission>("a1", GetSubmission{}).error().status(), NOT_FOUND);
}

// Workers stall, die and report late or twice, and the node loses its power.
void each_gets_one_verdict(const std::vector<uint8_t>& steps) {
  World world;
  std::vector<std::string> ids;
  std::vector<Job> taken;
  for (const uint8_t step : steps) {
    const int choice = step / 8;
    if (step % 8 < 2) {
      world.submit(
          ids.emplace_back(static_cast<char>('A' + choice % 3) + std::to_string(ids.size())));
    } else if (step % 8 < 4) {
      if (Job job = world.pull(); job.round() > 0) taken.push_back(std::move(job));
    } else if (step % 8 < 6 && !taken.empty()) {
      world.finish(taken[choice % taken.size()], choice % 2 == 0 ? ACCEPTED : WRONG_ANSWER);
    } else if (step % 8 == 6) {
      world.advance(Queue::kLease);
    } else {
      world.restart();
      world.incarnation += choice % 2;
      world.beat();
    }
  }
  world.advance(Queue::kLease + 1s);
  for (Job job; (job = world.pull()).round() > 0;) world.finish(job, TIME_LIMIT);

  std::multimap<std::string, Verdict> heard;
  for (const Event& event : world.events<Listener>("cup")) {
    const Check check = decode<Judged>(event.data()).check();
    heard.emplace(check.id(), check.verdict());
  }
  RC_ASSERT(world.queued() == 0U);
  for (const std::string& id : ids) {
    RC_ASSERT(heard.count(id) == 1U);
    RC_ASSERT(heard.find(id)->second != VERDICT_UNSET);
    RC_ASSERT(heard.find(id)->second == world.verdict_of(id));
  }
}

TEST(Submission, EachGetsExactlyOneVerdictWhateverBefallsItsWorkers) {
  EXPECT_TRUE(rc::check([] {
    each_gets_one_verdict(*rc::gen::container<std::vector<uint8_t>>(
        rc::gen::resize(100, rc::gen::arbitrary<uint8_t>())));
  }));
}

}  // namespace
}  // namespace odeon::judge
