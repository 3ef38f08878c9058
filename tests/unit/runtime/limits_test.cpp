// Every queue is bounded, and so is the memory of active entities.

#include "tests/unit/runtime/puppet.h"

namespace odeon::test {
namespace {

using namespace std::chrono_literals;
using Overload = PuppetTest;
using PutAway = PuppetTest;

TEST_F(Overload, AFullMailboxRefusesAtOnceAndOnlyForItsEntity) {
  begin({.calls_per_entity = 2});
  start("a", say("1"));
  const uint64_t accepted = start("a", say("2"));
  const uint64_t refused = start("a", say("3"));
  const uint64_t other = start("b", say("4"));
  machine().node().flush();
  EXPECT_EQ(answer(refused), "503 overloaded");
  harness_->settle();
  EXPECT_EQ(answer(accepted), "12");
  EXPECT_EQ(answer(other), "4");
  EXPECT_EQ(run("a", say("5")), "125");
}

TEST_F(Overload, CallsThatWaitForTheDiskCountAgainstTheNodeUntilTheyAreAnswered) {
  const std::string word(100, 'w');
  for (const runtime::Limits limits :
       {runtime::Limits{.calls = 2}, runtime::Limits{.call_bytes = 2 * word.size()}}) {
    begin(limits);
    start("a", say(word));
    const uint64_t accepted = start("b", say(word));
    harness_->run_turns();
    EXPECT_EQ(run("c", say("refused")), "503 overloaded");
    EXPECT_EQ(answer(accepted), word);
    EXPECT_EQ(run("c", say("accepted")), "accepted");
  }
}

TEST_F(Overload, NeverRefusesAMessage) {
  begin({.calls_per_entity = 1, .calls = 1});
  run("a", [](Scene& scene) {
    for (const char* word : {"1", "2", "3"}) scene.turn.send<Puppet>("b", say(word));
  });
  EXPECT_EQ(state("b"), "123");
}

TEST_F(PutAway, AnIdleEntityLeavesMemoryAndComesBackWhole) {
  begin({.idle_time = 1min});
  run("idle", say("kept"));
  run("busy", say("1"));
  harness_->advance(59s);
  run("busy", say("2"));
  EXPECT_EQ(harness_->host().active().size(), 2);
  harness_->advance(2s);
  EXPECT_EQ(harness_->host().active().size(), 1);
  EXPECT_EQ(state("idle"), "kept");
}

TEST_F(PutAway, TheBudgetBoundsHowManyStayActive) {
  begin({.entity_bytes = 100 * kKiB});
  const auto word = [](int id) { return std::to_string(id) + std::string(10 * kKiB, 'w'); };
  for (int id = 0; id < 50; ++id) {
    run(std::to_string(id), say(word(id)));
    EXPECT_GT(harness_->host().active().size(), 0);
    EXPECT_LE(harness_->host().active().size(), 10);
  }
  for (int id = 0; id < 50; ++id) EXPECT_EQ(state(std::to_string(id)), word(id));
}

TEST_F(PutAway, ASweepOverManyEntitiesKeepsFewAndSparesThoseThatCameTwice) {
  run("regular", say("1"));
  run("regular", say("2"));
  for (int id = 0; id < 1000; ++id) run(std::to_string(id), say("once"));
  EXPECT_EQ(harness_->host().active().size(), runtime::Directory::kMaxOnTrial + 1);
  EXPECT_EQ(state("0"), "once");
  EXPECT_EQ(state("regular"), "12");
  EXPECT_EQ(harness_->host().active().size(), runtime::Directory::kMaxOnTrial + 2);
}

TEST_F(PutAway, AnEntityStaysUntilItsWritesAreApplied) {
  begin({.entity_bytes = 0, .idle_time = 1s});
  start("a", say("1"));
  harness_->run_turns();
  harness_->clock().advance(1h);
  machine().node().tick();
  EXPECT_EQ(harness_->host().active().size(), 1);
  EXPECT_EQ(run("a", say("2")), "12");
  EXPECT_EQ(harness_->host().active().size(), 0);
}

}  // namespace
}  // namespace odeon::test
