// The keys with which an identity provider's signatures are checked. Safe from any thread.
//
// This uses OpenSSL and not libjwt, which refuses access tokens of the type `at+jwt`, and parses
// its key again for each token.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

struct evp_pkey_st;

namespace odeon::bridge {

struct PublicKey {
  // `signature` is as in a JWT, decoded.
  bool has_signed(std::string_view text, std::string_view signature) const;

  // "RS256" or "ES256". It comes from the key's type, and never from a token.
  std::string_view algorithm;
  std::string id;  // Its `kid`, if it has one.
  std::shared_ptr<evp_pkey_st> key;
};

// Takes a JWK set, one JWK, or PEM public keys and certificates. Keys of a set that are for other
// uses or algorithms are left out. Throws config::Error, as when none is left.
std::vector<PublicKey> parse_public_keys(std::string_view text);

std::optional<std::string> from_base64url(std::string_view text);

}  // namespace odeon::bridge
