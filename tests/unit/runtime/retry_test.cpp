// A retry with a key is safe, even when the disk has left the first outcome unknown.

#include "tests/unit/runtime/puppet.h"

namespace odeon::test {
namespace {

using namespace std::chrono_literals;
using Retries = PuppetTest;
using FailedDisk = PuppetTest;

TEST_F(Retries, GetTheFirstAnswerForADayAcrossARestart) {
  EXPECT_EQ(run("a", say("1"), "key"), "1");
  run("a", say("2"));
  harness_->restart();
  harness_->advance(24h - 1ms);
  EXPECT_EQ(run("a", say("1"), "key"), "1");
  harness_->advance(1ms);
  EXPECT_EQ(run("a", say("1"), "key"), "121");
}

TEST_F(Retries, OneThatComesBeforeTheCommitWaitsForIt) {
  harness_->start<Puppet>("a", say("1"), "key");
  harness_->run_turns();
  const uint64_t retry = harness_->start<Puppet>("a", say("1"), "key");
  harness_->run_turns();
  EXPECT_EQ(answer(retry), kUnanswered);
  EXPECT_EQ(state("a"), "1");
  EXPECT_EQ(answer(retry), "1");
}

TEST_F(Retries, AKeyIsRefusedForAnotherRequestButFreeAtAnotherEntity) {
  run("a", say("1"), "key");
  EXPECT_EQ(run("a", say("2"), "key"), "422 idempotency_key_reused");
  EXPECT_EQ(run("a", say("1"), "key"), "1");
  EXPECT_EQ(run("b", say("2"), "key"), "2");
}

TEST_F(Retries, ACallWithNoKeyWritesNoRecord) {
  run("a", say("1"));
  EXPECT_EQ(run("a", say("1")), "11");
  EXPECT_EQ(stored(storage::Space::kExpiring), 0);
}

TEST_F(Retries, ARefusalIsTheKeysAnswerUnlessItInvitesARetry) {
  std::optional<Refused> refusal;
  const Act command = act([&](Scene& scene) {
    scene.refusal = std::exchange(refusal, {});
    scene.state = "accepted";
  });
  const auto retry_after = [&](Status status) {
    refusal = refuse(status, "first", "");
    run("a", command, Status_Name(status));
    return run("a", command, Status_Name(status));
  };
  EXPECT_EQ(retry_after(CONFLICT), "409 first");
  EXPECT_EQ(retry_after(TOO_MANY), "accepted");
  EXPECT_EQ(retry_after(UNAVAILABLE), "accepted");
}

TEST_F(Retries, AnAnswerThatIsMadeAfreshBringsNoDeletedTextBack) {
  const Act post = act([](Scene& scene) {
    scene.state = "secret";
    scene.turn.answer_retries_with(say(""));
  });
  EXPECT_EQ(run("a", post, "key"), "secret");
  run("a", [](Scene& scene) { scene.state = "deleted"; });
  EXPECT_EQ(run("a", post, "key"), "deleted");
  for (const auto& [key, value] : machine().store().all()) {
    EXPECT_EQ(value.find("secret"), std::string::npos);
  }
}

TEST_F(FailedDisk, LeavesUnknownOnlyTheWritesThatReachedIt) {
  const uint64_t written = start("a", act([](Scene& scene) {
                                   scene.state = "lost";
                                   scene.turn.publish({});
                                 }));
  const uint64_t read = start("a", say(""), Mode::kRead);
  harness_->run_turns();
  const uint64_t running = start("a", say("running"));
  machine().node().flush();
  const uint64_t waiting = start("a", say("waiting"));

  machine().fail_disk();
  harness_->settle();
  EXPECT_EQ(answer(written), "504 outcome_unknown");
  EXPECT_EQ(answer(read), "503 storage_failed");
  EXPECT_EQ(answer(running), "503 storage_failed");
  EXPECT_EQ(answer(waiting), "503 storage_failed");
  EXPECT_TRUE(harness_->events<Puppet>("a").empty());
  EXPECT_EQ(harness_->host().unanswered_calls(), 0);
}

TEST_F(FailedDisk, RefusesWritesAndServesWhatIsDurableAsStaleUntilARestart) {
  run("a", say("durable"));
  harness_->start<Puppet>("a", say("+"), "key");
  harness_->run_turns();
  machine().fail_disk();

  const uint64_t read = start("a", say(""), Mode::kReadOrStale);
  EXPECT_EQ(run("a", say("+"), "key"), "503 storage_failed");
  EXPECT_EQ(answer(read), "durable (stale)");
  EXPECT_FALSE(machine().node().ready());

  harness_->restart();
  EXPECT_EQ(run("a", say("+"), "key"), "durable+");
}

}  // namespace
}  // namespace odeon::test
