// An entity that does whatever a test's script says. Its state is one string, and so is its reply.
#pragma once

#include <gtest/gtest.h>

#include <deque>

#include "tests/support/harness.h"
#include "tests/unit/runtime/puppet.pb.h"

namespace odeon::test {

Text text(std::string content);

// What a script has to work with.
struct Scene {
  Turn& turn;
  std::string& state;
  const std::string& argument;
  std::optional<Refused> refusal;

  // Empty if there is no such row.
  std::string row(const std::string& key) const;
};

using Script = std::function<void(Scene&)>;

class Puppet : public Entity<Text> {
 public:
  static constexpr std::string_view kKind = "puppet";
  using Commands = CommandList<Act>;

  explicit Puppet(const std::deque<Script>* scripts) : scripts_{scripts} {}

  Result<Text> on(Turn& turn, const Act& act);

 private:
  const std::deque<Script>* scripts_;
};

class PuppetTest : public testing::Test {
 protected:
  static constexpr const char* kUnanswered = "(no answer)";

  PuppetTest() { begin({}); }

  // Starts over, with an empty store.
  void begin(runtime::Limits limits);
  Kinds kinds() const;

  // The command that runs this script.
  Act act(Script script);
  // The command that adds `word` to the state.
  static Act say(std::string word);

  // Hands a call over, and returns its number.
  uint64_t start(std::string_view id, const Act& command, Mode mode = Mode::kWrite);
  // The state after the call's turn, or else the refusal, as in "503 overloaded".
  std::string answer(uint64_t call) const;
  // These run all that follows to the end, and return the answer.
  std::string run(std::string_view id, const Act& command, const std::string& key = {});
  std::string run(std::string_view id, Script script) { return run(id, act(std::move(script))); }
  std::string state(std::string_view id) { return run(id, say("")); }

  // Runs one job and hands its entry to the disk, as if the next job were slow.
  void run_only_first_job();

  Machine& machine() { return harness_->machine(); }
  size_t stored(storage::Space space) { return machine().store().count(space); }

  std::optional<Harness> harness_;

 private:
  std::deque<Script> scripts_{[](Scene& scene) { scene.state += scene.argument; }};
};

}  // namespace odeon::test
