#include <fmt/format.h>
#include <unistd.h>

#include "actors/bridge/tokens.h"
#include "actors/service/csv.h"
#include "actors/service/delimited.h"
#include "actors/service/roster.h"
#include "actors/service/unicode.h"
#include "config/text.h"
#include "program/commands.h"
#include "program/remote_node.h"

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

Time expiry_of(const TokenWish& wish) {
  const auto life = parse_duration(wish.life);
  if (life.value_or(Duration::zero()) == Duration::zero()) {
    throw config::Error{
        fmt::format("--expires must be a duration such as 15m, 12h or 30d, not '{}'", wish.life)};
  }
  return std::chrono::ceil<std::chrono::seconds>(time_now() + *life);
}

std::string page_of(const Setup& setup, const TokenWish& wish) {
  const std::string server = server_url(setup, wish.url);
  if (wish.contest.empty()) return server + "/";
  if (const auto valid = check_id("--contest", wish.contest); !valid) {
    throw config::Error{valid.error().detail()};
  }
  return server + "/app/contests?id=" + wish.contest;
}

std::vector<Person> people_of(const TokenWish& wish) {
  if (!std::filesystem::is_regular_file(wish.roster)) {
    throw config::Error{fmt::format("--roster: there is no file {}", wish.roster)};
  }
  auto people = read_roster(read_text_file(wish.roster, wish.encoding));
  if (!people) throw config::Error{people.error().detail()};
  return std::move(*people);
}

}  // namespace

void print_token(const Setup& setup, const TokenWish& wish) {
  check_text("--user", wish.user, 1);
  check_text("--name", wish.name, 0);
  for (const std::string& role : wish.roles) check_role(role);
  const Identity identity{wish.user, wish.name, wish.roles, expiry_of(wish)};
  fmt::print("{}\n", bridge::Tokens{setup.secret()}.sign(identity));
}

void print_links(const Setup& setup, const TokenWish& wish) {
  const std::string page = page_of(setup, wish);
  const Time expiry = expiry_of(wish);
  const bridge::Tokens tokens{setup.secret()};
  CsvWriter csv;
  csv.add_row({"userId", "name", "link"});
  for (const auto& [user, name] : people_of(wish)) {
    csv.add_row({user, name, page + "#token=" + tokens.sign({user, name, {}, expiry})});
  }
  const std::string text = std::move(csv).into_response("links.csv").body;
  // A terminal must not obey what is in a name.
  if (isatty(STDOUT_FILENO) == 0) return fmt::print("{}", text);
  for (const std::string& line : split(text, '\n')) fmt::print("{}\n", printable(line));
}

}  // namespace odeon::program
