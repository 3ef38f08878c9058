// The commands of an actor that belongs to one node and may block. See Runtime::open_desk.
#pragma once

#include <functional>
#include <map>

#include "runtime/call.h"

namespace odeon::runtime {

class Desk {
 public:
  // `take(const Command&)` returns a Result of some message.
  template <typename Command, typename Take>
  void on(Take take) {
    handlers_[Command::descriptor()->name()] = [take = std::move(take)](std::string_view body) {
      return take(decode<Command>(body)).map([](const Message& reply) {
        return reply.SerializeAsString();
      });
    };
  }

  Result<std::string> take(const Call& call) const {
    const auto handler = handlers_.find(call.command);
    if (handler == handlers_.end()) return not_found("this node has no command " + call.command);
    return handler->second(call.body);
  }

 private:
  std::map<std::string, std::function<Result<std::string>(std::string_view)>> handlers_;
};

}  // namespace odeon::runtime
