#include "actors/service/access.h"

#include <algorithm>

namespace odeon {

bool Identity::has_role(std::string_view role, std::string_view scope) const {
  return std::any_of(roles.begin(), roles.end(), [&](std::string_view held) {
    if (held == kAdmin || held == role) return true;
    const size_t colon = held.find(':');
    return colon != std::string_view::npos && !scope.empty() && held.substr(0, colon) == role &&
           held.substr(colon + 1) == scope;
  });
}

Result<void> Access::check(const Identity* who, std::string_view scope, Time now) const {
  if (!needs_token_) return {};
  if (who == nullptr) {
    return refuse(UNAUTHENTICATED, "token_required",
                  "this needs a token, as in Authorization: Bearer JWT");
  }
  if (who->expires_at <= now) return token_expired();
  if (role_.empty() || who->has_role(role_, scope)) return {};
  return forbidden("this needs the role " + role_);
}

Refused token_expired() {
  return refuse(UNAUTHENTICATED, "token_expired", "the token has expired");
}

}  // namespace odeon
