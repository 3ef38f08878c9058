#include "operations/fleet.h"

#include <fmt/core.h>

namespace odeon::operations {
namespace {

Result<std::string> await(const std::string& node, std::future<Answer>& answer, Instant deadline) {
  try {
    if (answer.wait_until(deadline) == std::future_status::ready) {
      auto body = answer.get().body;
      if (body || !(is_unavailable(body.error()) || body.error().status() == OUTCOME_UNKNOWN)) {
        return body;
      }
    }
  } catch (const std::future_error&) {  // This node is stopping.
  }
  return refuse(UNAVAILABLE, Fleet::kUnreachable, node + " does not answer");
}

}  // namespace

std::vector<std::string> Fleet::names() const {
  std::vector<std::string> names;
  const cluster::ClusterView view = cluster_.view();
  for (const cluster::NodeView& node : view.nodes()) names.push_back(node.name());
  return names;
}

std::map<std::string, Result<std::string>> Fleet::ask_each(const std::vector<std::string>& nodes,
                                                           const Message& command) const {
  const Call call = Call::to({kAgent, {}}, command, Mode::kWrite);
  std::map<std::string, std::future<Answer>> answers;
  for (const std::string& node : nodes) answers[node] = cluster_.call_desk(node, call);
  const Instant deadline = instant_now() + kPatience;
  std::map<std::string, Result<std::string>> bodies;
  for (auto& [node, answer] : answers) bodies[node] = await(node, answer, deadline);
  return bodies;
}

std::vector<std::string> notes_on(const std::map<std::string, Refusal>& lacking) {
  std::vector<std::string> notes;
  notes.reserve(lacking.size());
  for (const auto& [node, refusal] : lacking) {
    notes.push_back(fmt::format("This leaves out {}: {}.", node, refusal.detail()));
  }
  return notes;
}

}  // namespace odeon::operations
