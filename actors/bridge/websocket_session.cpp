#include "actors/bridge/websocket_session.h"

#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "actors/service/json_writer.h"

namespace odeon::bridge {
namespace {

namespace json = boost::json;

constexpr std::string_view kNoId = "null";

std::optional<std::string> id_of(const json::object& message) {
  const json::value* id = message.if_contains("id");
  if (id == nullptr) return std::nullopt;
  if (id->is_int64()) return std::to_string(id->get_int64());
  if (id->is_double() && !std::isfinite(id->get_double())) return std::nullopt;
  if (id->is_number() || id->is_string()) return json::serialize(*id);
  return std::nullopt;
}

// Null is the same as absent.
const json::value* member(const json::object& message, std::string_view name) {
  const json::value* value = message.if_contains(name);
  return value == nullptr || value->is_null() ? nullptr : value;
}

Result<std::string_view> text_of(const json::object& message, std::string_view name) {
  const json::value* value = member(message, name);
  if (value == nullptr || !value->is_string()) return invalid(fmt::format("{} must be text", name));
  return value->get_string();
}

}  // namespace

WebSocketSession::WebSocketSession(Wire& wire, Surroundings surroundings, Who who,
                                   std::string address)
    : wire_{wire}, around_{surroundings}, who_{std::move(who)}, address_{std::move(address)} {}

void WebSocketSession::take(std::string_view text) {
  const auto parsed = around_.dispatcher.parser().parse(text);
  if (!parsed) return reply(kNoId, problem(parsed.error()));
  const json::object* message = (*parsed)->if_object();
  const auto id = message != nullptr ? id_of(*message) : std::nullopt;
  if (!id) {
    return reply(
        kNoId,
        problem(invalid("a message must be an object whose id is a number or text").value()));
  }
  if (const auto done = carry_out(*id, *message); !done) reply(*id, problem(done.error()));
}

Result<void> WebSocketSession::carry_out(const std::string& id, const json::object& message) {
  // Between a revocation and the close that follows it.
  auto stands = around_.dispatcher.authenticator().check_not_revoked(who_.get());
  if (!stands) return stands;
  if (message.contains("method") || message.contains("path")) return request(id, message);
  if (auto allowed = around_.dispatcher.meter(who_.get(), address_); !allowed) return allowed;
  if (message.contains("auth")) {
    return text_of(message, "auth").and_then([&](auto token) { return sign_in(id, token); });
  }
  if (message.contains("subscribe")) {
    return text_of(message, "subscribe").and_then([&](auto name) {
      return subscribe(id, name, member(message, "after"));
    });
  }
  if (message.contains("unsubscribe")) {
    return text_of(message, "unsubscribe").and_then([&](auto name) {
      return unsubscribe(id, name);
    });
  }
  return invalid("a message must have method and path, auth, subscribe or unsubscribe");
}

Result<void> WebSocketSession::request(const std::string& id, const json::object& message) {
  const auto method = text_of(message, "method");
  if (!method) return Refused{method.error()};
  auto target = text_of(message, "path").and_then(Target::parse);
  if (!target) return Refused{target.error()};
  const auto key = member(message, "idempotencyKey") != nullptr ? text_of(message, "idempotencyKey")
                                                                : std::string_view{};
  if (!key) return Refused{key.error()};
  auto admitted = around_.dispatcher.admit(*method, std::move(*target), who_, address_, *key);
  if (!admitted) return Refused{admitted.error()};

  admitted->parts.is_encrypted = wire_.is_encrypted();
  const size_t load = *method == "GET" ? kLoadOfRead : 1;
  ++requests_;
  load_ += load;
  around_.dispatcher.run(
      std::move(*admitted), member(message, "body"),
      [this, owner = wire_.shared_from_this(), id, load](const Response& response) {
        --requests_;
        load_ -= load;
        reply(id, response);
      });
  return {};
}

Result<void> WebSocketSession::sign_in(const std::string& id, std::string_view token) {
  auto who = around_.dispatcher.authenticator().of_token(token);
  if (!who) return Refused{who.error()};
  who_ = std::move(*who);
  reply(id, {});
  reauthorize(time_now());
  return {};
}

Result<void> WebSocketSession::subscribe(const std::string& id, std::string_view name,
                                         const json::value* after) {
  const auto topic = around_.dispatcher.find_topic(name, who_.get());
  if (!topic) return Refused{topic.error()};
  Subscription::Wish wish{Protocol::kWebSocket, std::nullopt, who_};
  if (after != nullptr) {
    if (!after->is_int64() || after->get_int64() < 0)
      return invalid("after must be a whole number");
    wish.after = after->get_int64();
  }
  if (find(name) != subscribed_.end()) {
    return refuse(CONFLICT, "already_subscribed", "this connection already has that topic");
  }
  if (subscribed_.size() == around_.max_subscriptions) {
    return refuse(TOO_MANY, "too_many_subscriptions",
                  fmt::format("a connection may have {} subscriptions", around_.max_subscriptions));
  }
  const auto subscription = around_.hub.subscribe(*topic, wire_, *this, std::move(wish));
  subscribed_.push_back({subscription, id});
  subscription->open();
  return {};
}

Result<void> WebSocketSession::unsubscribe(const std::string& id, std::string_view name) {
  if (const auto found = find(name); found != subscribed_.end()) {
    if (!found->subscription->is_accepted()) reply(found->request_id, {});
    subscribed_.erase(found);
  }
  reply(id, {});
  return {};
}

bool WebSocketSession::wants_more() const {
  if (requests_ >= kMaxRequestsWhenBusy && around_.port.unanswered() >= kBusyCalls) return false;
  return load_ < kMaxLoad && wire_.backlog_bytes() < kMaxBacklogBytes;
}

void WebSocketSession::on_drained() {
  for (const Subscribed& one : subscribed_) one.subscription->resume();
}

void WebSocketSession::on_check(Time now) {
  if (who_ && who_->expires_at <= now) reauthorize(now);
}

void WebSocketSession::reauthorize(Time now) {
  // From the back, as each may remove itself.
  for (size_t at = subscribed_.size(); at > 0; --at) {
    subscribed_[at - 1].subscription->reauthorize(who_, now);
  }
}

void WebSocketSession::on_accepted(Subscription& subscription, uint64_t after) {
  reply(find(subscription.topic_name())->request_id,
        {.body = fmt::format(R"({{"after":{}}})", after)});
}

void WebSocketSession::on_ended(Subscription& subscription, const Refusal& cause) {
  const auto found = find(subscription.topic_name());
  if (subscription.is_accepted()) {
    const std::string event = subscription.end_event(cause);
    wire_.write(text_frame_header(event.size()) + event);
  } else {
    reply(found->request_id, problem(cause));
  }
  subscribed_.erase(found);
}

std::vector<WebSocketSession::Subscribed>::iterator WebSocketSession::find(
    std::string_view topic_name) {
  return std::find_if(subscribed_.begin(), subscribed_.end(), [&](const Subscribed& one) {
    return one.subscription->topic_name() == topic_name;
  });
}

void WebSocketSession::reply(std::string_view id, const Response& response) {
  std::string head = R"({"id":)";
  head.reserve(64);
  head.append(id).append(R"(,"status":)");
  append_json(head, static_cast<uint64_t>(response.status));
  if (!response.body.empty()) head += R"(,"body":)";
  const bool needs_quotes = !response.body.empty() && !response.is_json();
  const std::string quoted = needs_quotes ? to_json(response.body) : std::string{};
  const std::string& body = needs_quotes ? quoted : response.body;

  wire_.write(text_frame_header(head.size() + body.size() + 1));
  wire_.write(head);
  wire_.write(body);
  wire_.write("}");
}

}  // namespace odeon::bridge
