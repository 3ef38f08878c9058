#include "actors/bridge/claims.h"

#include <fmt/core.h>

#include <boost/json/value_to.hpp>
#include <cmath>

namespace odeon::bridge {
namespace {

namespace json = boost::json;

// Absent and null are the empty text.
Result<std::string> text_claim(const json::value& claims, std::string_view name) {
  const json::value* claim = claims.get_object().if_contains(name);
  if (claim == nullptr || claim->is_null()) return std::string{};
  if (claim->is_string() && claim->get_string().size() <= kMaxUserBytes) {
    return std::string{claim->get_string()};
  }
  return bad_token(fmt::format("{} must be text of at most {} bytes", name, kMaxUserBytes));
}

}  // namespace

Refused bad_token(std::string_view cause) {
  return refuse(UNAUTHENTICATED, "token_invalid", fmt::format("the token is not valid: {}", cause));
}

Result<Identity> identity_of(const json::value& claims, Time now, Reading reading) {
  if (!claims.is_object()) return bad_token("its claims are not a JSON object");
  const auto user = text_claim(claims, "sub");
  const auto name = text_claim(claims, "name");
  const auto expiry = time_claim(claims, "exp");
  if (!user || !name) return Refused{user ? name.error() : user.error()};
  if (user->empty()) return bad_token("it has no sub");
  if (!expiry) return bad_token("exp must be a number of seconds");
  if (*expiry <= now) return token_expired();
  if (time_claim(claims, "nbf") > now + reading.early) return bad_token("its nbf is still to come");

  Identity identity{.user = *user,
                    .name = name->empty() ? *user : *name,
                    .expires_at = *expiry,
                    .issued_at = time_claim(claims, "iat").value_or(Time{})};
  json::error_code absent;
  const json::value* roles = claims.find_pointer(reading.roles_pointer, absent);
  if (roles != nullptr && !roles->is_null()) {
    auto listed = json::try_value_to<std::vector<std::string>>(*roles);
    if (!listed) return bad_token("roles must be a list of text");
    identity.roles = std::move(*listed);
  }
  return identity;
}

std::optional<Time> time_claim(const json::value& claims, std::string_view name) {
  constexpr double kYear9999 = 253'402'300'799;
  const json::value* claim = claims.as_object().if_contains(name);
  if (claim == nullptr || !claim->is_number()) return std::nullopt;
  return from_millis(std::llround(std::clamp(claim->to_number<double>(), 0.0, kYear9999) * 1000));
}

std::optional<std::string_view> text_member(const json::value& object, std::string_view name) {
  const json::value* member = object.is_object() ? object.get_object().if_contains(name) : nullptr;
  if (member == nullptr || !member->is_string()) return std::nullopt;
  return member->get_string();
}

}  // namespace odeon::bridge
