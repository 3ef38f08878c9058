#include "actors/bridge/tokens.h"

#include <jwt.h>

#include <boost/json.hpp>

#include "actors/bridge/claims.h"
#include "actors/bridge/openssl.h"
#include "actors/service/secrets.h"
#include "config/ensure.h"

namespace odeon::bridge {
namespace {

namespace json = boost::json;
using Jwt = std::unique_ptr<jwt_t, decltype(&jwt_free)>;
using JwtText = std::unique_ptr<char, decltype(&free)>;

// In a ticket: the expiry of the token that it stands for.
constexpr std::string_view kTokenExpiry = "token_exp";

int64_t seconds_of(Time time) { return to_millis(time) / 1000; }

json::object claims_of(const Identity& identity, Time issued_at) {
  json::object claims{{"sub", identity.user}, {"exp", seconds_of(identity.expires_at)}};
  // With its fraction, so that a token made just after a revocation is seen to be later.
  claims["iat"] = static_cast<double>(to_millis(issued_at)) / 1000;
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

// None unless one of the keys signed it.
std::optional<json::value> decode_claims(const std::string& token,
                                         const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    jwt_t* read = nullptr;
    const int error = jwt_decode(&read, token.c_str(), bytes_of(key), static_cast<int>(key.size()));
    const Jwt jwt{read, jwt_free};
    if (error != 0 || jwt_get_alg(read) != JWT_ALG_HS256) continue;
    const JwtText text{jwt_get_grants_json(read, nullptr), free};
    json::error_code unreadable;
    return json::parse(text ? text.get() : "", unreadable);
  }
  return std::nullopt;
}

}  // namespace

Tokens::Tokens(std::string secret, std::optional<std::string> old_secret)
    : secrets_{std::move(secret)} {
  if (old_secret) secrets_.push_back(std::move(*old_secret));
  for (const std::string& one : secrets_) {
    ensure(!one.empty(), "libjwt checks no signature with an empty key");
    ticket_secrets_.push_back(keyed_hash(one, "odeon ticket"));
  }
}

std::string Tokens::sign(const Identity& identity) const {
  const Time issued_at = identity.issued_at == Time{} ? time_now() : identity.issued_at;
  return encode(claims_of(identity, issued_at), secrets_.front());
}

Result<Identity> Tokens::verify(std::string_view token, Time now) const {
  const auto claims = decode_claims(std::string{token}, secrets_);
  if (!claims) return bad_token("it is not a JWT signed with HS256 and this server's secret");
  return identity_of(*claims, now);
}

std::string Tokens::sign_ticket(const Identity& identity, Time expires_at) const {
  json::object claims = claims_of(identity, identity.issued_at);
  claims[kTokenExpiry] = seconds_of(identity.expires_at);
  claims["exp"] = seconds_of(expires_at);
  return encode(claims, ticket_secrets_.front());
}

Result<Identity> Tokens::verify_ticket(std::string_view ticket, Time now) const {
  const auto claims = decode_claims(std::string{ticket}, ticket_secrets_);
  if (!claims) return refuse(UNAUTHENTICATED, "token_invalid", "the ticket is not this server's");
  auto identity = identity_of(*claims, now);
  if (identity) identity->expires_at = time_claim(*claims, kTokenExpiry).value();
  return identity;
}

}  // namespace odeon::bridge
