// A turn is atomic, nothing leaves before its commit, and it costs what it changes.

#include "tests/unit/runtime/puppet.h"

namespace odeon::test {
namespace {

using namespace std::chrono_literals;
using storage::Space;

class Turns : public PuppetTest {
 protected:
  // One effect of every sort.
  static void do_everything(Scene& scene) {
    scene.state += "state;";
    scene.turn.put("row", text("row;"));
    scene.turn.note("note", text("note"), scene.turn.now() + 1h);
    scene.turn.set_timer("timer", scene.turn.now() + 1s, say("timer;"));
    scene.turn.send<Puppet>("b", say("letter;"));
    scene.turn.publish(make_event("stream", 1, "type", text("event")));
  }

  static void show_row(Scene& scene) { scene.state += scene.row("row"); }
};

TEST_F(Turns, APowerCutBeforeTheFsyncKeepsNothingOfATurn) {
  harness_->start<Puppet>("a", act(do_everything), "key");
  harness_->run_turns();
  harness_->restart(/*surviving_writes=*/0);
  harness_->advance(1s);
  EXPECT_TRUE(machine().store().all().empty());
  EXPECT_TRUE(harness_->events<Puppet>("a").empty());
}

TEST_F(Turns, OneWriteHoldsAllOfATurn) {
  const Act everything = act(do_everything);
  harness_->start<Puppet>("a", everything, "key");
  harness_->run_turns();
  harness_->restart(/*surviving_writes=*/1);
  harness_->advance(1s);
  EXPECT_EQ(run("a", everything, "key"), "state;");
  EXPECT_EQ(run("a", show_row), "state;timer;row;");
  EXPECT_EQ(state("b"), "letter;");
}

TEST_F(Turns, ATurnThatThrowsChangesNothingInMemoryOrOnDisk) {
  run("a", say("before;"));
  const auto before = machine().store().all();
  const Act failing = act([](Scene& scene) {
    do_everything(scene);
    show_row(scene);
    throw std::runtime_error{"a bug"};
  });
  EXPECT_EQ(run("a", failing, "key"), "500 internal_error");
  harness_->advance(1s);
  EXPECT_EQ(run("a", show_row), "before;");
  EXPECT_EQ(machine().store().all(), before);
  EXPECT_TRUE(harness_->events<Puppet>("a").empty());
}

TEST_F(Turns, AThrowSparesTheUnappliedTurnsAroundIt) {
  start("a", act(do_everything));
  const uint64_t failed = start("a", act([](Scene& scene) {
                                  scene.state = "spoilt";
                                  scene.turn.erase("row");
                                  throw 0;
                                }));
  const uint64_t after = start("a", act(show_row));
  harness_->settle();
  EXPECT_EQ(answer(failed), "500 internal_error");
  EXPECT_EQ(answer(after), "state;row;");
  EXPECT_EQ(state("b"), "letter;");
  EXPECT_EQ(harness_->events<Puppet>("a").size(), 1);
}

TEST_F(Turns, ARefusalMayWrite) {
  const auto refusing = [](Scene& scene) {
    scene.state = "tried";
    scene.refusal = forbidden("no");
  };
  EXPECT_EQ(run("a", refusing), "403 forbidden");
  harness_->restart();
  EXPECT_EQ(state("a"), "tried");
}

TEST_F(Turns, AReadWithAnyEffectFails) {
  for (const Script& effect : std::initializer_list<Script>{
           [](Scene& scene) { scene.state = "changed"; },
           [](Scene& scene) { scene.turn.put("row", text("row")); },
           [](Scene& scene) { scene.turn.send<Puppet>("b", say("letter")); },
           [](Scene& scene) { scene.turn.publish({}); }}) {
    const uint64_t read = start("a", act(effect), Mode::kRead);
    harness_->settle();
    EXPECT_EQ(answer(read), "500 internal_error");
  }
  EXPECT_TRUE(machine().store().all().empty());
}

TEST_F(Turns, NothingLeavesBeforeTheCommitThoughTheEntityGoesOn) {
  std::string seen;
  const Act letter = say("heard");
  std::vector<uint64_t> calls;
  const auto take_turn = [&](Script script, Mode mode) {
    calls.push_back(start("a", act(std::move(script)), mode));
    harness_->run_turns();
  };
  take_turn(
      [&](Scene& scene) {
        do_everything(scene);
        scene.turn.send<Puppet>("b", letter);
      },
      Mode::kWrite);
  take_turn([](Scene& scene) { scene.refusal = not_found("no"); }, Mode::kWrite);
  take_turn([&](Scene& scene) { seen = scene.state + scene.row("row"); }, Mode::kRead);
  calls.push_back(start("b", say(""), Mode::kRead));
  machine().node().tick();
  harness_->run_turns();

  EXPECT_EQ(seen, "state;row;");
  for (const uint64_t call : calls) EXPECT_EQ(answer(call), kUnanswered);
  EXPECT_TRUE(harness_->events<Puppet>("a").empty());

  machine().sync();
  harness_->run_turns();
  EXPECT_EQ(answer(calls[0]), "state;");
  EXPECT_EQ(answer(calls[1]), "404 not_found");
  EXPECT_EQ(answer(calls[2]), "state;");
  EXPECT_EQ(harness_->events<Puppet>("a").size(), 1);
  EXPECT_TRUE(answer(calls[3]).ends_with("heard"));
}

TEST_F(Turns, AnFsyncLetsOutOnlyWhatItCovers) {
  const uint64_t first = start("a", say("1"));
  harness_->run_turns();
  const uint64_t second = start("a", say("2"));
  harness_->run_turns();
  machine().sync(1);
  harness_->run_turns();
  EXPECT_EQ(answer(first), "1");
  EXPECT_EQ(answer(second), kUnanswered);
}

TEST_F(Turns, AReadDoesNotWaitForTheWritesOfANeighbourInItsShard) {
  const ShardId shard = EntityId{Puppet::kKind, "a"}.shard();
  std::string neighbour = "b";
  while (EntityId{Puppet::kKind, neighbour}.shard() != shard) neighbour += 'b';
  run("a", say("durable"));
  start(neighbour, say("waiting"));
  harness_->run_turns();
  const uint64_t read = start("a", say(""), Mode::kRead);
  harness_->run_turns();
  EXPECT_EQ(answer(read), "durable");
}

TEST_F(Turns, CallsKeepTheirOrderAcrossJobsAndShareAWrite) {
  std::string expected;
  uint64_t last = 0;
  for (size_t call = 0; call < 2 * runtime::Activation::kMaxJobTurns + 1; ++call) {
    last = start("a", say(std::to_string(call)));
    expected += std::to_string(call);
  }
  harness_->run_turns();
  EXPECT_EQ(machine().waiting_writes(), 3);
  harness_->settle();
  EXPECT_EQ(answer(last), expected);
}

TEST_F(Turns, RowsScanInOrderWithinTheirTableAndEntity) {
  const auto put = [](std::vector<uint64_t> numbers) {
    return [=](Scene& scene) {
      for (const uint64_t number : numbers) {
        scene.turn.put(row('n', number), text(std::to_string(number) + ";"));
        scene.turn.put(row('o', number), text("another table"));
      }
    };
  };
  const auto list = [this](const Rows& rows) {
    return run("a", [rows](Scene& scene) {
      scene.state.clear();
      scene.turn.scan<Text>(rows, [&](const Text& row) {
        scene.state += row.text();
        return true;
      });
    });
  };
  run("a", put({256, 2, 255, 10}));
  run("ab", put({3}));
  EXPECT_EQ(list(Rows::in('n')), "2;10;255;256;");
  EXPECT_EQ(list(Rows::in('n').after(row('n', 10)).descending()), "256;255;");
  EXPECT_EQ(list(Rows::in('n').from(row('n', 10)).before(row('n', 256))), "10;255;");
  EXPECT_EQ(list(Rows::in('n').from(row('n', 256)).before(row('n', 2))), "");
}

TEST_F(Turns, ANoteVanishesAtItsTime) {
  const auto recall = [](Scene& scene) {
    scene.state = scene.turn.recall<Text>("note").value_or(text("gone")).text();
  };
  run("a", do_everything);
  harness_->advance(1h - 1ms);
  EXPECT_EQ(run("a", recall), "note");
  harness_->advance(1ms);
  EXPECT_EQ(run("a", recall), "gone");
}

TEST_F(Turns, AnEntityWithADamagedSnapshotFailsAloneAndIsNotOverwritten) {
  storage::Writes damage;
  damage.put(EntityId{Puppet::kKind, "a"}.key(Space::kEntity, 's'), "\xff");
  machine().store().write({&damage, 1});
  EXPECT_EQ(run("a", say("first")), "500 internal_error");
  EXPECT_EQ(run("a", say("second")), "500 internal_error");
  EXPECT_EQ(run("b", say("fine")), "fine");
}

TEST_F(Turns, ACallToAnUnknownKindOrCommandFails) {
  const uint64_t kind = harness_->start(Call::to({"stranger", "a"}, say(""), Mode::kWrite), {});
  const uint64_t command = harness_->start<Puppet>("a", Nothing{});
  harness_->settle();
  EXPECT_EQ(answer(kind), "500 internal_error");
  EXPECT_EQ(answer(command), "500 internal_error");
}

// These bytes are the data format. If they change, so must kFormatVersion.
TEST_F(Turns, StoresItsEffectsUnderPinnedKeys) {
  using namespace std::string_literals;
  harness_->start<Puppet>("a", act(do_everything), "key");
  run_only_first_job();
  machine().sync();

  const std::string a = "puppet\0\0\1a"s;
  const std::string shard{56};
  const std::string due = "\0\0\x01\xb8\xda\xc5\xb7\xe8"s;  // A second into 2030.
  const std::string number = "\0\0\0\0\0\x10\0\0"s;         // The first letter of entry 1.
  const char shard_of_b = 45;
  std::vector<std::string> keys;
  for (const auto& [key, value] : machine().store().all()) keys.push_back(key);
  EXPECT_EQ(keys, (std::vector{shard + "a", shard + "e" + a + "rrow", shard + "e" + a + "s",
                               shard + "e" + a + "ttimer", shard + "k" + a + "kkey",
                               shard + "k" + a + "nnote", shard + "o" + shard_of_b + number,
                               shard + "t" + due + a + "timer"}));
}

}  // namespace
}  // namespace odeon::test
