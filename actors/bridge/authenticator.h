// Tells whose a token or a ticket is. Each loop has its own.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>

#include "actors/bridge/authority.h"

namespace odeon::bridge {

using Who = std::shared_ptr<const Identity>;

class Authenticator {
 public:
  explicit Authenticator(const Authority& authority) : authority_{authority} {}

  Result<Who> of_token(std::string_view token);
  Result<Who> of_ticket(std::string_view ticket) const;
  // For one that was let in earlier. `who` may be null.
  Result<void> check_not_revoked(const Identity* who) const;

  // It lasts as long as the authenticator.
  std::string_view id_key();

 private:
  struct TextHash {
    using is_transparent = void;
    size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
  };

  void refresh_keys();
  Result<Who> verify(std::string_view token, Time now);

  const Authority& authority_;
  uint64_t keys_version_ = 0;
  std::shared_ptr<const Provider> provider_;
  std::deque<std::string> id_keys_;  // The last is current, and requests may still have the others.
  // Checking a signature costs more than most requests do.
  boost::unordered_flat_map<std::string, Who, TextHash, std::equal_to<>> verified_;
};

}  // namespace odeon::bridge
