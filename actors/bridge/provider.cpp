#include "actors/bridge/provider.h"

#include <fmt/core.h>

#include <boost/json/parse.hpp>
#include <cstring>
#include <fstream>

#include "actors/bridge/claims.h"

namespace odeon::bridge {
namespace {

namespace json = boost::json;

// A provider's nbf is often the present by its own clock, which may be ahead of this one.
constexpr Duration kClockLeeway = std::chrono::seconds{60};

std::string read_keys_file(const std::string& path) {
  std::string text(kMiB + 1, '\0');
  std::ifstream file{path, std::ios::binary};
  file.read(text.data(), std::ssize(text));
  if (file.good()) throw config::Error{"it is over 1 MiB"};
  if (!file.eof()) throw config::Error{std::generic_category().message(errno)};
  text.resize(file.gcount());
  return text;
}

// Null if it is not JSON.
json::value parsed(std::string_view text) {
  json::error_code unreadable;
  return json::parse(text, unreadable);
}

bool is_for(const json::value& claims, std::string_view audience) {
  const json::value* named = claims.as_object().if_contains("aud");
  const auto is_it = [&](const json::value& one) {
    return one.is_string() && one.get_string() == audience;
  };
  if (named == nullptr) return false;
  return named->is_array() ? std::ranges::any_of(named->get_array(), is_it) : is_it(*named);
}

}  // namespace

Provider::Provider(const Options::Provider& options) : options_{options} {
  try {
    keys_ = parse_public_keys(read_keys_file(options.keys));
  } catch (const config::Error& error) {
    throw config::Error{
        fmt::format("auth.provider.keys, {}, cannot be used: {}", options.keys, error.what())};
  }
}

std::optional<Result<Identity>> Provider::verify(std::string_view token, Time now) const {
  if (std::ranges::count(token, '.') != 2) return std::nullopt;
  const size_t first_dot = token.find('.');
  const std::string_view signed_part = token.substr(0, token.rfind('.'));
  const json::value header = parsed(from_base64url(token.substr(0, first_dot)).value_or(""));
  const auto algorithm = text_member(header, "alg");
  if (algorithm != "RS256" && algorithm != "ES256") return std::nullopt;
  if (header.get_object().contains("crit")) return bad_token("its header has crit");

  const auto id = text_member(header, "kid");
  const std::string signature = from_base64url(token.substr(signed_part.size() + 1)).value_or("");
  const auto has_signed = [&](const PublicKey& key) {
    return key.algorithm == algorithm && (!id || key.id.empty() || key.id == id) &&
           key.has_signed(signed_part, signature);
  };
  if (std::ranges::none_of(keys_, has_signed)) {
    return bad_token("none of the identity provider's keys signed it");
  }
  return read(from_base64url(signed_part.substr(first_dot + 1)).value_or(""), now);
}

Result<Identity> Provider::read(const std::string& claims_json, Time now) const {
  const json::value claims = parsed(claims_json);
  if (text_member(claims, "iss") != options_.issuer) {
    return bad_token("its iss is not auth.provider.issuer");
  }
  if (!is_for(claims, options_.audience)) return bad_token("its aud lacks auth.provider.audience");
  return identity_of(claims, now, {options_.roles, kClockLeeway});
}

}  // namespace odeon::bridge
