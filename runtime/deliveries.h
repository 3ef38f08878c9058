#pragma once

#include <map>

#include "runtime/audience.h"
#include "runtime/world.h"

namespace odeon::runtime {

// Gathers what is bound for this node's ports, so that each gets one message for each flush.
class Deliveries {
 public:
  explicit Deliveries(Stage& stage) : stage_{stage} {}

  Delivery& to(Port port) { return gathered_[port]; }

  void answer(Caller caller, Answer answer) {
    to(caller.port).answers.emplace_back(caller.id, std::move(answer));
  }

  // To every port of `audience` that watches the entity.
  void publish(const Audience& audience, Publication publication) {
    const auto* watchers = audience.watchers(publication.entity);
    if (watchers == nullptr) return;
    const auto shared = std::make_shared<const Publication>(std::move(publication));
    for (const auto& watcher : *watchers) to(watcher.port).publications.push_back(shared);
  }

  void flush() {
    for (auto& [port, delivery] : gathered_) stage_.deliver(port, std::move(delivery));
    gathered_.clear();
  }

 private:
  Stage& stage_;
  std::map<Port, Delivery> gathered_;
};

}  // namespace odeon::runtime
