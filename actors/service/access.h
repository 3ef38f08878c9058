// Who is asking, and who may.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "runtime/result.h"

namespace odeon {

constexpr std::string_view kAdmin = "admin";
constexpr std::array<std::string_view, 4> kRoles{kAdmin, "moderator", "gate", "payments"};
constexpr size_t kMaxUserBytes = 256;

// What a valid token says.
struct Identity {
  std::string user;
  std::string name;
  std::vector<std::string> roles;
  Time expires_at;
  Time issued_at;  // The start of 1970, if the token does not say.

  // An admin has every role. "ROLE:SCOPE" holds for that scope alone.
  bool has_role(std::string_view role, std::string_view scope = {}) const;
};

// Every route and topic states one.
class Access {
 public:
  static Access any() { return {false, {}, {}}; }
  static Access user() { return {true, {}, {}}; }
  // Any user gets as far as the route or the entity, which keeps out all but the thing's owner.
  static Access owner() {
    Access access = user();
    access.is_for_owner_ = true;
    return access;
  }
  // `scope` names the path parameter that a scoped role must match.
  static Access role(std::string_view role, std::string_view scope = {}) {
    return {true, role, scope};
  }

  // `who` is null with no token. `scope` is the value of the parameter that scope() names.
  Result<void> check(const Identity* who, std::string_view scope, Time now) const;
  bool needs_token() const { return needs_token_; }
  bool is_for_owner() const { return is_for_owner_; }
  const std::string& role() const { return role_; }
  const std::string& scope() const { return scope_; }

 private:
  Access(bool needs_token, std::string_view role, std::string_view scope)
      : needs_token_{needs_token}, role_{role}, scope_{scope} {}

  bool needs_token_;
  bool is_for_owner_ = false;
  std::string role_;
  std::string scope_;
};

Refused token_expired();

}  // namespace odeon
