// What wakes a sleeping entity: its timers, and a roll call.

#include "tests/unit/runtime/puppet.h"

namespace odeon::test {
namespace {

using namespace std::chrono_literals;
using storage::Space;

class Timers : public PuppetTest {
 protected:
  Act set(const std::string& name, Duration delay, const Act& command) {
    return act(
        [=](Scene& scene) { scene.turn.set_timer(name, scene.turn.now() + delay, command); });
  }

  // Starts what is due, and takes it as far as the disk.
  void tick() {
    machine().node().tick();
    harness_->run_turns();
  }
};

TEST_F(Timers, WakeASleepingEntityOnceAndNotEarly) {
  run("a", set("t", 1h, say("rang")));
  harness_->restart();
  harness_->advance(1h - 1ms);
  EXPECT_EQ(harness_->host().active().size(), 0);
  harness_->advance(1ms);
  EXPECT_EQ(harness_->host().active().size(), 1);
  harness_->restart();
  harness_->advance(1h);
  EXPECT_EQ(state("a"), "rang");
  EXPECT_EQ(stored(Space::kTimerDue), 0);
  EXPECT_EQ(stored(Space::kEntity), 1);
}

TEST_F(Timers, CanBeMovedEitherWayOrCancelled) {
  for (const char* name : {"later", "sooner", "never"}) run("a", set(name, 5s, say("old;")));
  run("a", set("later", 9s, say("later;")));
  run("a", set("sooner", 1s, say("sooner;")));
  run("a", [](Scene& scene) { scene.turn.cancel_timer("never"); });
  EXPECT_EQ(stored(Space::kTimerDue), 2);
  harness_->advance(1s);
  EXPECT_EQ(state("a"), "sooner;");
  harness_->advance(7s);
  EXPECT_EQ(state("a"), "sooner;");
  harness_->advance(1s);
  EXPECT_EQ(state("a"), "sooner;later;");
}

TEST_F(Timers, ObeyAChangeThatIsNotYetDurable) {
  run("a", set("moved", 1s, say("old")));
  run("a", set("cancelled", 1s, say("cancelled")));
  start("a", set("moved", 2s, say("new")));
  start("a", act([](Scene& scene) { scene.turn.cancel_timer("cancelled"); }));
  harness_->run_turns();
  harness_->clock().advance(1s);
  tick();
  EXPECT_EQ(state("a"), "");
  harness_->advance(1s);
  EXPECT_EQ(state("a"), "new");
}

TEST_F(Timers, MayBeSetAgainFromTheirOwnTurnEvenForTheSameTime) {
  Act ring;
  ring = act([&](Scene& scene) {
    scene.state += '.';
    scene.turn.set_timer("t", scene.turn.now() + (scene.state.size() < 3 ? 0s : 1s), ring);
  });
  run("a", set("t", 0s, ring));
  EXPECT_EQ(state("a"), "...");
  harness_->advance(1s);
  EXPECT_EQ(state("a"), "....");
}

TEST_F(Timers, AreConsumedInTheSameWriteAsTheirTurn) {
  for (const size_t surviving_writes : {0, 1}) {
    begin({});
    run("a", set("t", 1s, say("rang")));
    harness_->clock().advance(1s);
    tick();
    tick();
    ASSERT_EQ(machine().waiting_writes(), 1);
    harness_->restart(surviving_writes);
    harness_->settle();
    EXPECT_EQ(state("a"), "rang");
  }
}

TEST_F(Timers, OverdueOnesRunAtABoundedRateAndAllInTheEnd) {
  begin({.timers_per_tick = 10});
  int rung = 0;
  const Act ring = act([&](Scene& /*scene*/) { ++rung; });
  for (int at = 0; at < 100; ++at) {
    start(at % 2 == 0 ? "crowded" : std::to_string(at), set(std::to_string(at), 1s, ring));
  }
  harness_->settle();
  harness_->restart();
  harness_->clock().advance(24h);
  for (int ticks = 1; ticks <= 11; ++ticks) {
    tick();
    machine().sync();
    EXPECT_EQ(rung, std::min(10 * ticks, 100));
  }
}

TEST_F(Timers, OneThatKeepsThrowingIsSetAsideAndDoesNotBlockTheNext) {
  run("a", set("first", 1s, act([](Scene& /*scene*/) { throw std::runtime_error{"a bug"}; })));
  run("a", set("second", 2s, say("rang")));
  harness_->advance(2s);
  EXPECT_EQ(state("a"), "rang");
  EXPECT_EQ(stored(Space::kSetAside), 1);
  EXPECT_EQ(stored(Space::kTimerDue), 0);
}

class RollCalls : public Timers {
 protected:
  static constexpr int kEntities = 200;

  RollCalls() {
    begin({.timers_per_tick = 10});
    // With two keys each, and every other one with no snapshot.
    const Act create = act([](Scene& scene) {
      scene.turn.put("1", text("row"));
      scene.turn.put("2", text("row"));
      if (scene.turn.id().back() % 2 == 0) scene.state = "state";
    });
    for (int id = 0; id < kEntities; ++id) start(std::to_string(id), create);
    harness_->settle();
  }

  void restart_with(const std::string& setting) {
    Act notice = hear_;
    notice.set_argument(setting);
    Kinds notified = kinds();
    notified.notify<Puppet>(notice);
    harness_->restart(0, notified);
    heard_.clear();
  }

  std::multiset<std::string> heard_;

 private:
  Act hear_ = act([this](Scene& scene) { heard_.emplace(scene.turn.id()); });
};

TEST_F(RollCalls, ReachEveryStoredEntityOnceForEachChange) {
  for (const char* setting : {"first", "second"}) {
    restart_with(setting);
    harness_->settle();
    EXPECT_EQ(heard_.size(), kEntities);
    for (int id = 0; id < kEntities; ++id) EXPECT_EQ(heard_.count(std::to_string(id)), 1);
  }
  restart_with("second");
  harness_->settle();
  EXPECT_TRUE(heard_.empty());
}

TEST_F(RollCalls, OneThatIsInterruptedStartsAgainEvenIfTheSettingGoesBack) {
  restart_with("first");
  harness_->settle();
  restart_with("second");
  tick();
  machine().sync();
  const auto reached = heard_;
  EXPECT_EQ(reached.size(), 10);

  restart_with("first");
  harness_->settle();
  for (const std::string& id : reached) EXPECT_EQ(heard_.count(id), 1) << id;
}

TEST_F(RollCalls, ReachAnEntityThatWroteUnderASettingWhoseRollCallNeverBegan) {
  restart_with("first");
  harness_->settle();
  restart_with("second");
  start("new", say("made under the second"));
  harness_->run_turns();
  machine().sync();

  restart_with("first");
  harness_->settle();
  EXPECT_EQ(heard_.count("new"), 1);
}

}  // namespace
}  // namespace odeon::test
