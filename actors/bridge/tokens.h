// Signs and checks the JSON Web Tokens of this server's own secret. Safe from any thread.
#pragma once

#include <string>

#include "actors/service/access.h"

namespace odeon::bridge {

class Tokens {
 public:
  static constexpr size_t kMinSecretBytes = 32;
  static constexpr Duration kTicketLife = std::chrono::seconds{60};

  // What `old_secret` signed is taken too.
  explicit Tokens(std::string secret, std::optional<std::string> old_secret = {});

  // Its time of issue is now, unless the identity has one.
  std::string sign(const Identity& identity) const;
  Result<Identity> verify(std::string_view token, Time now) const;

  // A ticket goes in a URL, so it is short-lived and has a key of its own: it is no token.
  std::string sign_ticket(const Identity& identity, Time expires_at) const;
  // The identity is issued and expires when its token is and does, and not with the ticket.
  Result<Identity> verify_ticket(std::string_view ticket, Time now) const;

 private:
  // The first of each signs.
  std::vector<std::string> secrets_;
  std::vector<std::string> ticket_secrets_;
};

}  // namespace odeon::bridge
