// Every node, as an operator's command reaches it. Each has an agent: an actor that answers for
// that node alone and never asks another, so that two nodes cannot wait for each other.
#pragma once

#include "cluster/io/administration.h"

namespace odeon::operations {

class Fleet {
 public:
  static constexpr Duration kPatience = std::chrono::seconds{10};
  // The code of the refusal that stands for a node that is down or silent.
  static constexpr std::string_view kUnreachable = "node_unreachable";

  template <typename Reply>
  struct Replies {
    std::map<std::string, Reply> given;      // By node.
    std::map<std::string, Refusal> lacking;  // Those that are down too.
  };

  explicit Fleet(const cluster::Administration& cluster) : cluster_{cluster} {}

  // This node's agent. All of its commands are added before it is opened.
  runtime::Desk& agent() { return agent_; }
  void open(runtime::Runtime& runtime) { runtime.open_desk(kAgent, agent_); }
  std::string own_name() const { return cluster_.own_name(); }

  // These block.

  template <typename Reply>
  Result<Reply> ask(const std::string& node, const Message& command) const {
    return ask_each({node}, command).at(node).map(decode<Reply>);
  }

  template <typename Reply>
  Replies<Reply> ask(const std::vector<std::string>& nodes, const Message& command) const {
    Replies<Reply> replies;
    for (const auto& [node, body] : ask_each(nodes, command)) {
      body ? void(replies.given[node] = decode<Reply>(*body))
           : void(replies.lacking[node] = body.error());
    }
    return replies;
  }

  template <typename Reply>
  Replies<Reply> ask_all(const Message& command) const {
    return ask<Reply>(names(), command);
  }

 private:
  static constexpr std::string_view kAgent = "agent";

  std::vector<std::string> names() const;
  std::map<std::string, Result<std::string>> ask_each(const std::vector<std::string>& nodes,
                                                      const Message& command) const;

  const cluster::Administration& cluster_;
  runtime::Desk agent_;
};

// A sentence for each node that has given no reply.
std::vector<std::string> notes_on(const std::map<std::string, Refusal>& lacking);

}  // namespace odeon::operations
