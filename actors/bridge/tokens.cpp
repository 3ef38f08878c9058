#include "actors/bridge/tokens.h"

#include <fmt/format.h>
#include <jwt.h>

#include <boost/json.hpp>

#include "actors/service/secrets.h"
#include "config/ensure.h"

namespace odeon::bridge {
namespace {

namespace json = boost::json;
using Jwt = std::unique_ptr<jwt_t, decltype(&jwt_free)>;
using JwtText = std::unique_ptr<char, decltype(&free)>;

// In a ticket: the expiry of the token that it stands for.
constexpr std::string_view kTokenExpiry = "token_exp";

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

Refused bad_token(std::string_view cause) {
  return refuse(UNAUTHENTICATED, "token_invalid", fmt::format("the token is not valid: {}", cause));
}

int64_t seconds_of(Time time) { return to_millis(time) / 1000; }

json::object claims_of(const Identity& identity) {
  json::object claims{{"sub", identity.user}, {"exp", seconds_of(identity.expires_at)}};
  if (!identity.name.empty()) claims["name"] = identity.name;
  if (!identity.roles.empty()) claims["roles"] = json::value_from(identity.roles);
  return claims;
}

std::string encode(const json::object& claims, std::string_view key) {
  jwt_t* made = nullptr;
  ensure(jwt_new(&made) == 0, "no memory for a token");
  const Jwt jwt{made, jwt_free};
  ensure(jwt_add_grants_json(made, json::serialize(claims).c_str()) == 0 &&
             jwt_set_alg(made, JWT_ALG_HS256, bytes_of(key), static_cast<int>(key.size())) == 0,
         "these claims cannot be signed");
  const JwtText text{jwt_encode_str(made), free};
  ensure(text != nullptr, "no memory for a token");
  return text.get();
}

Result<json::object> decode_claims(std::string_view token, std::string_view key) {
  jwt_t* read = nullptr;
  const int error =
      jwt_decode(&read, std::string{token}.c_str(), bytes_of(key), static_cast<int>(key.size()));
  const Jwt jwt{read, jwt_free};
  if (error != 0 || jwt_get_alg(read) != JWT_ALG_HS256) {
    return bad_token("it is not a JWT signed with HS256 and this server's secret");
  }
  const JwtText text{jwt_get_grants_json(read, nullptr), free};
  json::error_code unreadable;
  json::value claims = json::parse(text ? text.get() : "", unreadable);
  if (!claims.is_object()) return bad_token("its claims are not a JSON object");
  return std::move(claims.get_object());
}

std::optional<Time> time_claim(const json::object& claims, std::string_view name) {
  constexpr double kYear9999 = 253'402'300'799;
  const json::value* claim = claims.if_contains(name);
  if (claim == nullptr || !claim->is_number()) return std::nullopt;
  return from_millis(std::llround(std::clamp(claim->to_number<double>(), 0.0, kYear9999) * 1000));
}

// Absent and null are the empty text.
Result<std::string> text_claim(json::object& claims, std::string_view name) {
  const json::value& claim = claims[name];
  if (claim.is_null()) return std::string{};
  if (claim.is_string() && claim.get_string().size() <= kMaxUserBytes) {
    return std::string{claim.get_string()};
  }
  return bad_token(fmt::format("{} must be text of at most {} bytes", name, kMaxUserBytes));
}

Result<Identity> identity_of(json::object& claims, Time now) {
  const auto user = text_claim(claims, "sub");
  const auto name = text_claim(claims, "name");
  const auto expiry = time_claim(claims, "exp");
  if (!user || !name) return Refused{user ? name.error() : user.error()};
  if (user->empty()) return bad_token("it has no sub");
  if (!expiry) return bad_token("exp must be a number of seconds");
  if (*expiry <= now) return token_expired();
  if (time_claim(claims, "nbf") > now) return bad_token("its nbf is still to come");

  Identity identity{*user, name->empty() ? *user : *name, {}, *expiry};
  if (const json::value& roles = claims["roles"]; !roles.is_null()) {
    auto listed = json::try_value_to<std::vector<std::string>>(roles);
    if (!listed) return bad_token("roles must be a list of text");
    identity.roles = std::move(*listed);
  }
  return identity;
}

}  // namespace

Tokens::Tokens(std::string secret)
    : secret_{std::move(secret)},
      ticket_secret_{keyed_hash(secret_, "odeon ticket")},
      id_key_{keyed_hash(secret_, "odeon id")} {}

std::string Tokens::sign(const Identity& identity) const {
  return encode(claims_of(identity), secret_);
}

Result<Identity> Tokens::verify(std::string_view token, Time now) const {
  auto claims = decode_claims(token, secret_);
  if (!claims) return Refused{claims.error()};
  return identity_of(*claims, now);
}

std::string Tokens::sign_ticket(const Identity& identity, Time expires_at) const {
  json::object claims = claims_of(identity);
  claims[kTokenExpiry] = seconds_of(identity.expires_at);
  claims["exp"] = seconds_of(expires_at);
  return encode(claims, ticket_secret_);
}

Result<Identity> Tokens::verify_ticket(std::string_view ticket, Time now) const {
  auto claims = decode_claims(ticket, ticket_secret_);
  if (!claims) return refuse(UNAUTHENTICATED, "token_invalid", "the ticket is not this server's");
  auto identity = identity_of(*claims, now);
  if (identity) identity->expires_at = time_claim(*claims, kTokenExpiry).value();
  return identity;
}

}  // namespace odeon::bridge
