// Messages between entities take effect exactly once, and in order.

#include "tests/support/seeds.h"
#include "tests/unit/runtime/puppet.h"

namespace odeon::test {
namespace {

using storage::Space;

class Messages : public PuppetTest {
 protected:
  static constexpr size_t kSenders = 4;
  static constexpr size_t kReceivers = 3;

  // Senders number their letters to each receiver, while jobs run in any order, fsyncs cover only
  // some writes and the power fails. Returns what went wrong.
  std::string exchange_letters(Random& random, const std::function<void()>& after_cut) {
    begin({.entity_bytes = random.one_in(2) ? 0 : kMiB});
    for (int step = 0; step < 300; ++step) {
      const size_t choice = random.below(40);
      if (choice < 4) {
        const size_t letters = random.one_in(60) ? runtime::Outbox::kMaxHeldLetters + 50 : 3;
        start(sender(random.below(kSenders)), burst(receiver(random.below(kReceivers)), letters));
      } else if (choice < 18) {
        if (machine().waiting_jobs() > 0) machine().run_job(random.below(machine().waiting_jobs()));
      } else if (choice < 32) {
        if (random.one_in(2)) harness_->clock().advance(runtime::Standalone::kMaxWaitForLetters);
        machine().node().flush();
      } else if (choice < 37) {
        machine().sync(random.below(machine().waiting_writes() + 1));
      } else if (choice < 39) {
        harness_->clock().advance(runtime::Outbox::kResendAfter);
        machine().node().tick();
      } else {
        harness_->restart(random.below(machine().waiting_writes() + 1));
        after_cut();
      }
    }
    harness_->settle();
    return faults();
  }

 private:
  static std::string sender(size_t number) { return "s" + std::to_string(number); }
  static std::string receiver(size_t number) { return "r" + std::to_string(number); }

  // Both ends count a pair's letters in a row named for the other. Returns the new count.
  static std::string count(Scene& scene, const std::string& other) {
    std::string next = std::to_string(std::stoi("0" + scene.row(other)) + 1);
    scene.turn.put(other, text(next));
    return next;
  }

  Act burst(const std::string& to, size_t letters) {
    return act([this, to, letters](Scene& scene) {
      for (size_t sent = 0; sent < letters; ++sent) {
        Act letter = hear_;
        letter.set_argument(std::string{scene.turn.id()} + ":" + count(scene, to));
        scene.turn.send<Puppet>(to, letter);
      }
    });
  }

  std::string counted(const std::string& id, const std::string& other) {
    std::string count;
    run(id, [&](Scene& scene) { count = scene.row(other); });
    return count;
  }

  std::string faults() {
    std::string faults;
    for (size_t to = 0; to < kReceivers; ++to) {
      faults += state(receiver(to));
      for (size_t from = 0; from < kSenders; ++from) {
        if (counted(sender(from), receiver(to)) == counted(receiver(to), sender(from))) continue;
        faults += receiver(to) + " did not get as many as " + sender(from) + " sent; ";
      }
    }
    return faults;
  }

  Act hear_ = act([](Scene& scene) {
    const std::string from = scene.argument.substr(0, scene.argument.find(':'));
    const std::string expected = from + ":" + count(scene, from);
    if (scene.argument == expected || !scene.state.empty()) return;
    scene.state = scene.argument + " came in place of " + expected + "; ";
  });
};

TEST_F(Messages, ArriveOnceAndInOrderThroughPowerCuts) {
  for_seeds(150, [this](Random& random) {
    EXPECT_EQ(exchange_letters(random, [] {}), "");
    EXPECT_EQ(stored(Space::kOutbox), 0);
    EXPECT_EQ(stored(Space::kSetAside), 0);
  });
}

TEST_F(Messages, TheCheckFailsIfReceiversForgetTheirMarks) {
  const auto forget_marks = [this] {
    storage::Writes erasures;
    for (ShardId shard; shard.value < kShards; shard = shard.next()) {
      erasures.erase(storage::prefixed(storage::key_in(shard, Space::kMark)));
    }
    machine().store().write({&erasures, 1});
  };
  std::string faults;
  for (uint64_t seed = 0; seed < 20 && faults.empty(); ++seed) {
    Random random{seed};
    faults = exchange_letters(random, forget_marks);
  }
  EXPECT_NE(faults.find("came in place of"), std::string::npos) << faults;
}

TEST_F(Messages, ThatAreTakenAtOnceShareTheirSendersWriteAndLeaveNoMark) {
  start("a", act([](Scene& scene) { scene.turn.send<Puppet>("b", say("heard")); }));
  harness_->run_turns();
  EXPECT_EQ(machine().waiting_writes(), 1);
  harness_->restart(/*surviving_writes=*/1);
  EXPECT_EQ(stored(Space::kOutbox) + stored(Space::kMark), 0);
  EXPECT_EQ(state("b"), "heard");
}

TEST_F(Messages, ASlowReceiverDoesNotHoldUpTheSendersAnswer) {
  const uint64_t call =
      start("a", act([](Scene& scene) { scene.turn.send<Puppet>("b", say("late")); }));
  run_only_first_job();
  machine().sync();
  machine().node().flush();
  EXPECT_NE(answer(call), kUnanswered);
  harness_->restart();
  harness_->settle();
  EXPECT_EQ(state("b"), "late");
}

TEST_F(Messages, AnOutboxLongerThanMemoryHoldsDrainsInOrder) {
  constexpr size_t kLetters = 3 * runtime::Outbox::kMaxHeldLetters + 1;
  std::string expected;
  for (size_t at = 0; at < kLetters; ++at) expected += static_cast<char>('a' + at % 23);
  const Act send = act([&](Scene& scene) {
    for (const char letter : expected) scene.turn.send<Puppet>("b", say({letter}));
  });
  run("a", send);
  EXPECT_EQ(state("b"), expected);

  start("a", send);
  harness_->run_turns();
  harness_->restart(/*surviving_writes=*/1);
  harness_->settle();
  EXPECT_EQ(state("b"), expected + expected);
  EXPECT_EQ(stored(Space::kOutbox), 0);
}

TEST_F(Messages, ASenderThatWasDeletedAndMadeAgainIsHeard) {
  for (const char* life : {"1", "2", "3"}) {
    run("a", say("alive"));
    run("a", [life](Scene& scene) {
      scene.turn.send<Puppet>("b", say(life));
      scene.state.clear();
    });
    harness_->restart();
  }
  EXPECT_EQ(state("b"), "123");
}

TEST_F(Messages, DeletedSendersLeaveOnlyASmallMarkForEachShard) {
  const Act silence = say("");
  for (int id = 0; id < 500; ++id) {
    start(std::to_string(id), act([&](Scene& scene) { scene.turn.send<Puppet>("b", silence); }));
  }
  harness_->settle();
  EXPECT_EQ(stored(Space::kEntity) + stored(Space::kOutbox), 0);
  EXPECT_LE(stored(Space::kMark), kShards);
  for (const auto& [key, value] : machine().store().all()) {
    if (storage::space_of(key) != Space::kMark) continue;
    EXPECT_EQ(decode<Mark>(value).beyond_size(), 0);
  }
}

TEST_F(Messages, ALatestValueReplacesOnlyItsOwnSendersUnsentOnes) {
  const ShardId shard = EntityId{Puppet::kKind, "a"}.shard();
  std::string neighbour = "n";
  while (EntityId{Puppet::kKind, neighbour}.shard() != shard) neighbour += 'n';
  start(neighbour, act([](Scene& scene) { scene.turn.send_latest<Puppet>("b", say("other;")); }));
  run("a", [](Scene& scene) {
    scene.turn.send_latest<Puppet>("b", say("old;"));
    scene.turn.send<Puppet>("b", say("plain;"));
    scene.turn.send_latest<Puppet>("c", say("elsewhere;"));
    scene.turn.send_latest<Puppet>("b", say("new;"));
  });
  EXPECT_EQ(state("b"), "other;plain;new;");
  EXPECT_EQ(state("c"), "elsewhere;");
  EXPECT_EQ(stored(Space::kOutbox), 0);
}

TEST_F(Messages, OneThatKeepsThrowingIsSetAsideAndDoesNotBlockTheNext) {
  int attempts = 0;
  const Act poison = act([&](Scene& scene) {
    ++attempts;
    scene.state += "spoilt";
    throw std::runtime_error{"the cause"};
  });
  run("a", [&](Scene& scene) {
    for (const Act& letter : {say("1"), poison, say("2")}) scene.turn.send<Puppet>("b", letter);
  });
  harness_->restart();
  EXPECT_EQ(state("b"), "12");
  EXPECT_EQ(attempts, runtime::Activation::kAttempts);
  ASSERT_EQ(stored(Space::kSetAside), 1);
  for (const auto& [key, value] : machine().store().all()) {
    if (storage::space_of(key) != Space::kSetAside) continue;
    EXPECT_EQ(decode<SetAside>(value).error(), "the cause");
    EXPECT_EQ(decode<SetAside>(value).body(), poison.SerializeAsString());
  }
}

TEST_F(Messages, OneThatThrowsOnceTakesEffectOnce) {
  bool first = true;
  const Act flaky = act([&](Scene& scene) {
    scene.state += "once";
    if (std::exchange(first, false)) throw std::runtime_error{"a passing fault"};
  });
  run("a", [&](Scene& scene) { scene.turn.send<Puppet>("a", flaky); });
  EXPECT_EQ(state("a"), "once");
  EXPECT_EQ(stored(Space::kSetAside), 0);
}

}  // namespace
}  // namespace odeon::test
