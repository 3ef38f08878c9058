// What operators save or type, and what a node reads back from a disk.

#include <sstream>

#include "actors/bridge/public_keys.h"
#include "actors/parking/import/columns.h"
#include "actors/parking/import/numbers.h"
#include "actors/service/delimited.h"
#include "actors/service/roster.h"
#include "actors/service/unicode.h"
#include "config/base64.h"
#include "config/ensure.h"
#include "config/host_port.h"
#include "config/settings.h"
#include "config/text.h"
#include "operations/backup/piece.h"
#include "runtime/entity_id.h"
#include "storage/store.h"
#include "tests/fuzz/targets.h"

namespace odeon::fuzz {
namespace {

using namespace std::string_literals;

// Whether `parse` threw the error that it is meant to.
template <typename Error, typename Parse>
bool refuses(Parse parse) {
  try {
    parse();
    return false;
  } catch (const Error&) {
    return true;
  }
}

void setting(std::string_view input) {
  struct {
    bool flag = false;
    size_t count = 1;
    size_t size = 1;
    std::optional<Duration> time;
    std::vector<std::string> list;
  } values;
  config::Settings settings;
  settings.flag("flag", values.flag);
  settings.count("count", values.count, {1, 100});
  settings.size("size", values.size, {1});
  settings.duration("time", values.time);
  settings.list("list", values.list);
  refuses<config::Error>([&] { settings.assign(input); });
  ensure(values.count >= 1 && values.count <= 100 && values.size >= 1, "a bound was passed");
  ensure(values.time.value_or(Duration{}) >= Duration{}, "a duration is negative");
}

void address(std::string_view input) {
  config::HostPort parsed;
  if (refuses<config::Error>([&] { parsed = config::HostPort::parse("key", input); })) return;
  ensure(config::HostPort::parse("key", parsed.text()).port == parsed.port, "the port changed");
}

void plain_text(std::string_view input) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7f; };
  ensure(std::ranges::none_of(printable(input), is_control), "a control character is left");
  ensure(from_base64(to_base64(input)) == input, "base64 changed it");
  from_base64(input);
  if (is_utf8(input)) is_blank(input);
}

void public_keys(std::string_view input) {
  refuses<config::Error>([&] { bridge::parse_public_keys(input); });
}

void roster(std::string_view input) {
  const auto people = read_roster(input);
  if (!people) return ensure(is_utf8(people.error().detail()), "an error is not text");
  for (const Person& person : *people) {
    ensure(!person.user.empty() && is_utf8(person.user) && is_utf8(person.name), "a bad person");
  }
}

void sheet_of_lots(std::string_view input) {
  if (!is_utf8(input)) return;
  refuses<std::runtime_error>([&] {
    parking::Table table;
    for (auto& cells : split_delimited(input)) {
      table.rows.push_back({table.rows.size() + 1, std::move(cells)});
    }
    parking::find_columns(table, {});
  });
}

void cell_of_sheet(std::string_view input) {
  if (!is_utf8(input)) return;
  const std::string cell = parking::tidy(input);
  ensure(is_utf8(cell), "a tidy cell is not text");
  ensure(parking::read_capacity(cell) || !parking::read_capacity(cell).error().empty(), "no cause");
  parking::read_coordinate(cell);
  parking::read_point(cell);
}

// A broken invariant is how these two refuse.
void stored_bytes(std::string_view input) {
  refuses<std::logic_error>([&] { storage::Writes{std::string{input}}.for_each([](auto) {}); });
  refuses<std::logic_error>([&] { EntityId::decode(input).id(); });
}

void backup_part(std::string_view input) {
  std::istringstream frames{std::string{input}};
  refuses<storage::Corruption>([&] { backup::unpack(frames, [](const storage::Writes&) {}); });
}

}  // namespace

std::vector<Target> file_targets() {
  return {
      {"setting",
       setting,
       {"flag=true", "count=7", "size=2GiB", "time=30d", "list=a, b", "tiem=1"}},
      {"address", address, {"[::1]:8080", "example.org:0"}},
      {"plain-text", plain_text, {"a\x1b[0m\xc2\x9b\n", "YQ=="}},
      {"public-keys",
       public_keys,
       {R"({"keys":[{"kty":"EC","crv":"P-256","x":"AA","y":"AA","kid":"k","use":"sig"}]})",
        R"({"kty":"RSA","n":"AQAB","e":"AQAB","alg":"RS256"})",
        "-----BEGIN PUBLIC KEY-----\nAA==\n-----END PUBLIC KEY-----\n"}},
      {"roster", roster, {"Class\r\nE-mail;First name;Last name\r\na@x;\"A \"\"B\"\"\";C\r\n"}},
      {"sheet-of-lots", sheet_of_lots, {"sep=,\nid,Name,Spaces,lat,lon\n1,\"A\nB\",3,1.5,2\n"}},
      {"cell-of-sheet",
       cell_of_sheet,
       {"1\xc2\xa0"
        "200,0",
        "55,75°; -37,61"}},
      {"stored-bytes", stored_bytes, {"\1\1k\1v\3\1a\1b", "video\0\0\2id"s}},
      {"backup-part", backup_part, {backup::pack(storage::Writes{"\1\1k\1v"})}},
  };
}

}  // namespace odeon::fuzz
