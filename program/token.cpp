#include <fmt/format.h>

#include "actors/bridge/tokens.h"
#include "actors/service/unicode.h"
#include "program/commands.h"

namespace odeon::program {
namespace {

void check_text(std::string_view flag, std::string_view text, size_t least) {
  if (text.size() >= least && text.size() <= kMaxUserBytes && is_utf8(text)) return;
  throw config::Error{
      fmt::format("{} must be {} to {} bytes of UTF-8", flag, least, kMaxUserBytes)};
}

void check_role(std::string_view role) {
  const size_t colon = role.find(':');
  const std::string_view name = role.substr(0, colon);
  if (std::find(kRoles.begin(), kRoles.end(), name) == kRoles.end()) {
    throw config::Error{
        fmt::format("--role must be one of {}, not '{}'", fmt::join(kRoles, ", "), role)};
  }
  if (colon == std::string_view::npos) return;
  if (name != "moderator" && name != "gate") {
    throw config::Error{fmt::format("--role {} holds everywhere, and takes no ':'", name)};
  }
  if (const auto valid = check_id("what follows ':' in --role", role.substr(colon + 1)); !valid) {
    throw config::Error{valid.error().detail()};
  }
}

}  // namespace

void print_token(const Setup& setup, const TokenWish& wish) {
  check_text("--user", wish.user, 1);
  check_text("--name", wish.name, 0);
  for (const std::string& role : wish.roles) check_role(role);
  const auto life = parse_duration(wish.life);
  if (life.value_or(Duration::zero()) == Duration::zero()) {
    throw config::Error{
        fmt::format("--expires must be a duration such as 15m, 12h or 30d, not '{}'", wish.life)};
  }
  const Time expiry = std::chrono::ceil<std::chrono::seconds>(time_now() + *life);
  fmt::print("{}\n",
             bridge::Tokens{setup.secret()}.sign({wish.user, wish.name, wish.roles, expiry}));
}

}  // namespace odeon::program
