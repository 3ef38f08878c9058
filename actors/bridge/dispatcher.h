// The part of a request that is the same over every protocol: who is asking, whether they may, and
// which route or topic they mean. Each loop has its own.
#pragma once

#include <unordered_map>

#include "actors/bridge/route_table.h"
#include "actors/service/json_reader.h"

namespace odeon::bridge {

struct Shared;

using Who = std::shared_ptr<const Identity>;

// A request that has a route and may use it. Only its body is still to come.
struct Admitted {
  const Route* route;
  Request::Parts parts;
};

struct TopicName {
  const Topic* topic;
  std::string id;
};

class Dispatcher {
 public:
  using Respond = std::function<void(Response)>;

  Dispatcher(Shared& shared, Switchboard& switchboard, Lookout& lookout);

  Result<Who> authenticate(std::string_view token);
  // Counts one request toward the user's rate, or with no token the address's.
  Result<void> meter(const Identity* who, const std::string& address);

  Result<Admitted> admit(std::string_view method, Target target, Who who,
                         const std::string& address, std::string_view idempotency_key);
  // `respond` is called once, now or later. The body is text over HTTP, and parsed, or null if
  // absent, over the WebSocket.
  void run(Admitted admitted, std::string body, Respond respond);
  void run(Admitted admitted, const boost::json::value* body, Respond respond);

  // Takes "stream/id", and checks that `who` may subscribe.
  Result<TopicName> find_topic(std::string_view name, const Identity* who) const;

  JsonParser& parser() { return parser_; }

 private:
  struct TextHash {
    using is_transparent = void;
    size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
  };

  void start(Admitted admitted, Respond respond);

  Shared& shared_;
  Switchboard& switchboard_;
  Lookout& lookout_;
  JsonParser parser_;
  // Checking a signature costs more than most requests do.
  std::unordered_map<std::string, Who, TextHash, std::equal_to<>> verified_;
};

}  // namespace odeon::bridge
