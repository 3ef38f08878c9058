#include "tests/unit/runtime/puppet.h"

namespace odeon::test {

Text text(std::string content) {
  Text message;
  message.set_text(std::move(content));
  return message;
}

std::string Scene::row(const std::string& key) const {
  return turn.get<Text>(key).value_or(Text{}).text();
}

Result<Text> Puppet::on(Turn& turn, const Act& act) {
  Scene scene{turn, *state_.mutable_text(), act.argument()};
  scripts_->at(act.script())(scene);
  if (scene.refusal) return *scene.refusal;
  return state_;
}

void PuppetTest::begin(runtime::Limits limits) { harness_.emplace(kinds(), limits); }

Kinds PuppetTest::kinds() const {
  Kinds kinds;
  kinds.add<Puppet>(&scripts_);
  return kinds;
}

Act PuppetTest::act(Script script) {
  Act command;
  command.set_script(scripts_.size());
  scripts_.push_back(std::move(script));
  return command;
}

Act PuppetTest::say(std::string word) {
  Act command;
  command.set_argument(std::move(word));
  return command;
}

uint64_t PuppetTest::start(std::string_view id, const Act& command, Mode mode) {
  return harness_->start<Puppet>(id, command, {}, mode);
}

void PuppetTest::run_only_first_job() {
  machine().node().flush();
  machine().run_job();
  machine().node().flush();
  harness_->clock().advance(runtime::Standalone::kMaxWaitForLetters);
  machine().node().flush();
}

std::string PuppetTest::answer(uint64_t call) const {
  const auto given = harness_->answer(call);
  if (!given) return kUnanswered;
  if (given->body) return decode<Text>(*given->body).text() + (given->stale ? " (stale)" : "");
  return std::to_string(given->body.error().status()) + " " + given->body.error().code();
}

std::string PuppetTest::run(std::string_view id, const Act& command, const std::string& key) {
  const uint64_t call = harness_->start<Puppet>(id, command, key);
  harness_->settle();
  return answer(call);
}

}  // namespace odeon::test
