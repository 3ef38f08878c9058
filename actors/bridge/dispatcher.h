// The part of a request that is the same over every protocol: who is asking, whether they may, and
// which route or topic they mean. Each loop has its own.
#pragma once

#include "actors/bridge/authenticator.h"
#include "actors/bridge/route_table.h"
#include "actors/service/json_reader.h"

namespace odeon::bridge {

struct Shared;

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

  Authenticator& authenticator() { return authenticator_; }
  JsonParser& parser() { return parser_; }

 private:
  void start(Admitted admitted, Respond respond);

  Shared& shared_;
  Switchboard& switchboard_;
  Lookout& lookout_;
  JsonParser parser_;
  Authenticator authenticator_;
};

}  // namespace odeon::bridge
