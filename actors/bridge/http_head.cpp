#include "actors/bridge/http_head.h"

#include <boost/beast/websocket/rfc6455.hpp>

#include "config/text.h"

namespace odeon::bridge {
namespace {

using boost::beast::http::field;
using boost::beast::http::verb;

std::string client_of(Loop& loop, const HttpRequest& head, const Peer& peer) {
  const TrustedProxies& proxies = loop.shared().proxies;
  if (!proxies.trusts(peer.address)) return peer.rate_key;
  std::string forwarded;
  const auto [first, last] = head.equal_range(loop.options().address_header);
  for (auto line = first; line != last; ++line) forwarded.append(line->value()).append(",");
  return rate_key(proxies.client(peer.address, forwarded));
}

// Null if the request has no token.
Result<Who> bearer_of(Loop& loop, const HttpRequest& head) {
  constexpr std::string_view kScheme = "Bearer ";
  const std::string_view value = head[field::authorization];
  if (value.empty()) return Who{};
  if (!boost::beast::iequals(value.substr(0, kScheme.size()), kScheme)) {
    return refuse(UNAUTHENTICATED, "token_invalid", "Authorization must be Bearer and a JWT");
  }
  return loop.dispatcher().authenticator().of_token(trim(value.substr(kScheme.size())));
}

// Browsers open a WebSocket to any origin, and leave it to the server to refuse.
Result<Plan> plan_websocket(Loop& loop, const HttpRequest& head, ToWebSocket upgrade) {
  if (!boost::beast::websocket::is_upgrade(head)) return invalid("/ws needs a WebSocket upgrade");
  constexpr size_t kKeySize = 24;
  if (head[field::sec_websocket_version] != "13" ||
      head[field::sec_websocket_key].size() != kKeySize || head.count(field::host) == 0) {
    return invalid("an upgrade needs Host, Sec-WebSocket-Key and Sec-WebSocket-Version: 13");
  }
  const std::string_view origin = head[field::origin];
  const std::string_view host = origin.substr(std::min(origin.find("://"), origin.size()));
  const bool is_own =
      host.starts_with("://") && boost::beast::iequals(host.substr(3), head[field::host]);
  if (!origin.empty() && !is_own && !loop.options().allows_origin(origin)) {
    return origin_not_allowed();
  }
  return upgrade;
}

Result<Plan> plan_event_stream(Loop& loop, const HttpRequest& head, const Target& target, Who who) {
  if (const auto ticket = target.parameter("ticket")) {
    auto holder = loop.dispatcher().authenticator().of_ticket(*ticket);
    if (!holder) return Refused{holder.error()};
    who = std::move(*holder);
  }
  std::string name = target.segments[1];
  for (size_t at = 2; at < target.segments.size(); ++at) name += "/" + target.segments[at];
  auto topic = loop.dispatcher().find_topic(name, who.get());
  if (!topic) return Refused{topic.error()};

  // A browser that reconnects asks for the same URL, so the header is the newer word.
  std::string_view written = head["Last-Event-ID"];
  if (written.empty()) written = target.parameter("after").value_or("");
  const auto after = parse_count(written);
  if (!written.empty() && (!after || after > INT64_MAX)) {
    return invalid("after and Last-Event-ID must be whole numbers");
  }
  return ToEventStream{std::move(*topic), {Protocol::kSse, after, std::move(who)}};
}

Result<Plan> plan_route(Loop& loop, const HttpRequest& head, Target target, Who who,
                        const std::string& address, const Peer& peer) {
  auto admitted = loop.dispatcher().admit(head.method_string(), std::move(target), std::move(who),
                                          address, head["Idempotency-Key"]);
  if (!admitted) return Refused{std::move(admitted.error())};
  admitted->parts.is_encrypted = peer.is_encrypted;
  for (const std::string& name : admitted->route->headers) {
    admitted->parts.headers.emplace_back(name, head[name]);
  }
  return std::move(*admitted);
}

Result<Plan> try_plan(Loop& loop, const HttpRequest& head, const Peer& peer) {
  auto target = Target::parse(head.target());
  if (!target) return Refused{target.error()};
  if (head.method() == verb::options && head.count(field::access_control_request_method) > 0) {
    return cors_preflight(loop.options(), head[field::origin]);
  }
  if (head.method() == verb::get || head.method() == verb::head) {
    if (auto page = loop.shared().pages.get(*target, head[field::if_none_match])) return *page;
  }

  const std::string address = client_of(loop, head, peer);
  const auto who = bearer_of(loop, head);
  const auto& path = target->segments;
  const bool is_get = head.method() == verb::get;
  const bool is_websocket = is_get && path.size() == 1 && path[0] == "ws";
  const bool is_stream = is_get && path.size() > 1 && path[0] == "events";
  if (who && !is_websocket && !is_stream) {
    return plan_route(loop, head, std::move(*target), *who, address, peer);
  }

  const auto allowed = loop.dispatcher().meter(who ? who->get() : nullptr, address);
  if (!allowed || !who) return Refused{allowed ? who.error() : allowed.error()};
  return is_websocket ? plan_websocket(loop, head, {*who, address})
                      : plan_event_stream(loop, head, *target, *who);
}

}  // namespace

Plan plan_request(Loop& loop, const HttpRequest& head, const Peer& peer) {
  auto plan = try_plan(loop, head, peer);
  if (plan) return std::move(*plan);
  Response response = problem(plan.error());
  if (plan.error().status() == WRONG_METHOD) {
    response.headers.emplace_back("Allow",
                                  loop.shared().routes.methods(*Target::parse(head.target())));
  }
  return response;
}

}  // namespace odeon::bridge
