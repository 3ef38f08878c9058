// Decides from the head of an HTTP request what is to be done, before any of its body is read.
#pragma once

#include <variant>

#include "actors/bridge/protocols.h"

namespace odeon::bridge {

struct ToWebSocket {
  Who who;
  std::string address;
};

struct ToEventStream {
  TopicName topic;
  Subscription::Wish wish;
};

// A Response is all that there is to say: a page, a preflight's answer or a refusal.
using Plan = std::variant<Response, Admitted, ToWebSocket, ToEventStream>;

// The other end of a socket.
struct Peer {
  boost::asio::ip::address address;
  std::string rate_key;
  bool is_encrypted = false;
};

Plan plan_request(Loop& loop, const HttpRequest& head, const Peer& peer);

}  // namespace odeon::bridge
