#include "actors/bridge/dispatcher.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "actors/bridge/request_metrics.h"
#include "actors/bridge/shared.h"

namespace odeon::bridge {
namespace {

constexpr size_t kMaxKeyBytes = 255;
// With no user to keep callers apart, a key must be too long to guess.
constexpr size_t kMinAnonymousKeyBytes = 22;

Result<std::string> retry_key_of(const Identity* who, std::string_view key) {
  if (key.size() > kMaxKeyBytes) {
    return invalid(fmt::format("the idempotency key must be at most {} bytes", kMaxKeyBytes));
  }
  if (who == nullptr && key.size() < kMinAnonymousKeyBytes) {
    return invalid(fmt::format("with no token, the idempotency key must have {} characters or more",
                               kMinAnonymousKeyBytes));
  }
  std::string joined{static_cast<char>(key.size())};
  joined += key;
  if (who != nullptr) joined += who->user;
  return joined;
}

// Of what the request means, so that a retry may use another protocol or other white space.
uint64_t fingerprint_of(const Request::Parts& parts) {
  uint64_t hash = 0;
  const auto add = [&](std::string_view text) {
    hash = XXH3_64bits_withSeed(text.data(), text.size(), hash);
  };
  add(parts.route_name);
  for (const auto* pairs : {&parts.path, &parts.query}) {
    for (const auto& [name, value] : *pairs) {
      add(name);
      add(value);
    }
  }
  add(parts.body ? parts.body->SerializeAsString() : parts.raw_body);
  return hash;
}

void turn_away(const Admitted& admitted, const Refusal& refusal,
               const Dispatcher::Respond& respond) {
  count_refusal(admitted.route, refusal);
  respond(problem(refusal));
}

}  // namespace

Dispatcher::Dispatcher(Shared& shared, Switchboard& switchboard, Lookout& lookout)
    : shared_{shared},
      switchboard_{switchboard},
      lookout_{lookout},
      parser_{shared.options.json_depth},
      authenticator_{shared.authority} {}

Result<void> Dispatcher::meter(const Identity* who, const std::string& address) {
  if (!shared_.options.limits_rate) return {};
  return who != nullptr ? shared_.user_rate.take(who->user, instant_now())
                        : shared_.address_rate.take(address, instant_now());
}

Result<Admitted> Dispatcher::admit(std::string_view method, Target target, Who who,
                                   const std::string& address, std::string_view idempotency_key) {
  auto match = shared_.routes.find(method, target);
  const auto refused = [&](const Refusal& refusal) {
    count_refusal(match ? match->route : nullptr, refusal);
    return Refused{refusal};
  };
  if (!match || match->route->is_metered) {
    if (auto allowed = meter(who.get(), address); !allowed) return refused(allowed.error());
  }
  if (!match) return refused(match.error());

  const Route& route = *match->route;
  const Time now = time_now();
  const auto scope = find_value(match->path, route.access.scope()).value_or("");
  if (auto may = route.access.check(who.get(), scope, now); !may) return refused(may.error());
  // A WebSocket outlives its token, and may still do what needs none.
  if (who && who->expires_at <= now) who.reset();

  Admitted admitted{&route,
                    {.route_name = route.name,
                     .path = std::move(match->path),
                     .query = std::move(target.query),
                     .who = std::move(who),
                     .address = address,
                     .received_at = now,
                     .id_key = authenticator_.id_key(),
                     .limits_rate = shared_.options.limits_rate,
                     .route = &route}};
  if (!idempotency_key.empty() && method != "GET" && method != "HEAD") {
    auto key = retry_key_of(admitted.parts.who.get(), idempotency_key);
    if (!key) return refused(key.error());
    admitted.parts.retry_key = std::move(*key);
  }
  return admitted;
}

void Dispatcher::run(Admitted admitted, std::string body, Respond respond) {
  if (admitted.route->body_type == nullptr) {
    if (admitted.route->has_raw_body) admitted.parts.raw_body = std::move(body);
    return start(std::move(admitted), std::move(respond));
  }
  if (body.empty()) return run(std::move(admitted), nullptr, std::move(respond));
  const auto json = parser_.parse(body);
  if (!json) return turn_away(admitted, json.error(), respond);
  run(std::move(admitted), *json, std::move(respond));
}

void Dispatcher::run(Admitted admitted, const boost::json::value* body, Respond respond) {
  if (const Message* type = admitted.route->body_type) {
    static const boost::json::value kNoMembers(boost::json::object_kind);
    admitted.parts.body.reset(type->New());
    const auto read = read_json(body != nullptr ? *body : kNoMembers, *admitted.parts.body);
    if (!read) return turn_away(admitted, read.error(), respond);
  } else if (admitted.route->has_any_json && body != nullptr) {
    admitted.parts.raw_body = serialize(*body);
  } else if (admitted.route->has_raw_body && body != nullptr) {
    if (!body->is_string())
      return turn_away(admitted, invalid("the body must be text").value(), respond);
    admitted.parts.raw_body = body->get_string();
  }
  start(std::move(admitted), std::move(respond));
}

void Dispatcher::start(Admitted admitted, Respond respond) {
  Request::Parts& parts = admitted.parts;
  if (!parts.retry_key.empty()) parts.fingerprint = fingerprint_of(parts);
  parts.lookout = &lookout_;
  auto request = std::make_unique<Request>(std::move(parts), switchboard_,
                                           measured(*admitted.route, std::move(respond)));
  Task task = admitted.route->handler(*request);
  std::move(task).start(std::move(request));  // NOLINT(performance-move-const-arg)
}

Result<TopicName> Dispatcher::find_topic(std::string_view name, const Identity* who) const {
  const size_t slash = name.find('/');
  for (const Topic& topic : shared_.api.topics()) {
    if (slash == std::string_view::npos || topic.stream != name.substr(0, slash)) continue;
    const std::string_view id = name.substr(slash + 1);
    const auto check = topic.has_text_id ? check_text_id : check_id;
    auto valid = check("the topic's id", id).and_then([&] {
      return topic.access.check(who, id, time_now());
    });
    if (!valid) return Refused{valid.error()};
    return TopicName{&topic, std::string{id}};
  }
  return not_found("there is no such topic");
}

}  // namespace odeon::bridge
