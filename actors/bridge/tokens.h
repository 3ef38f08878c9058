// Signs and checks JSON Web Tokens. Safe from any thread.
#pragma once

#include <string>

#include "actors/service/access.h"

namespace odeon::bridge {

class Tokens {
 public:
  static constexpr size_t kMinSecretBytes = 32;
  static constexpr Duration kTicketLife = std::chrono::seconds{60};

  explicit Tokens(std::string secret);

  std::string sign(const Identity& identity) const;
  Result<Identity> verify(std::string_view token, Time now) const;

  // A ticket goes in a URL, so it is short-lived and has a key of its own: it is no token.
  std::string sign_ticket(const Identity& identity, Time expires_at) const;
  // The identity expires when its token does, not when the ticket does.
  Result<Identity> verify_ticket(std::string_view ticket, Time now) const;

  // For Request::new_id.
  const std::string& id_key() const { return id_key_; }

 private:
  std::string secret_;
  std::string ticket_secret_;
  std::string id_key_;
};

}  // namespace odeon::bridge
