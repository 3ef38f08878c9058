#include "actors/service/roster.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "actors/service/access.h"
#include "actors/service/delimited.h"
#include "actors/service/unicode.h"
#include "config/text.h"

namespace odeon {
namespace {

using Cells = std::vector<std::string>;

// The header may be below a title.
constexpr size_t kMaxRowsAboveHeader = 20;

// A spreadsheet may pad a cell with no-break spaces.
std::string_view tidy(std::string_view cell) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  for (size_t size = SIZE_MAX; cell.size() < size;) {
    size = cell.size();
    cell = trim(cell);
    if (cell.starts_with(kNoBreakSpace)) cell.remove_prefix(kNoBreakSpace.size());
    if (cell.ends_with(kNoBreakSpace)) cell.remove_suffix(kNoBreakSpace.size());
  }
  return cell;
}

// The column of the first of `titles` that is there, whatever its case, spaces and hyphens.
std::optional<size_t> find_column(const Cells& header,
                                  std::initializer_list<std::string_view> titles) {
  for (const std::string_view title : titles) {
    const auto found = std::ranges::find(header, title, [](const std::string& cell) {
      std::string letters = lower_ascii(tidy(cell));
      std::erase_if(letters, [](char one) { return one == ' ' || one == '_' || one == '-'; });
      return letters;
    });
    if (found != header.end()) return found - header.begin();
  }
  return std::nullopt;
}

struct Columns {
  explicit Columns(const Cells& header)
      : user{find_column(header, {"userid", "user", "id", "username", "login", "studentid",
                                  "teamid", "email", "emailaddress"})},
        name{find_column(header, {"name", "fullname", "displayname", "studentname", "teamname"})},
        first{find_column(header, {"firstname", "givenname"})},
        last{find_column(header, {"lastname", "surname", "familyname"})} {
    // Beside a surname, "name" is the first.
    if (last && !first) first = std::exchange(name, std::nullopt);
  }

  bool are_found() const { return user || name || first || last; }

  Person read(const Cells& row) const {
    const auto cell = [&](std::optional<size_t> column) {
      return column && *column < row.size() ? tidy(row[*column]) : std::string_view{};
    };
    Person person{std::string{cell(user)}, std::string{cell(name)}};
    if (person.name.empty()) person.name = trim(fmt::format("{} {}", cell(first), cell(last)));
    if (!user) person.user = person.name;
    if (person.name.empty()) person.name = person.user;
    return person;
  }

  std::optional<size_t> user;
  std::optional<size_t> name;
  std::optional<size_t> first;
  std::optional<size_t> last;
};

bool is_empty(const Cells& row) {
  return std::ranges::all_of(row, [](const std::string& cell) { return tidy(cell).empty(); });
}

Result<std::vector<Person>> read_people(const DelimitedRows& rows, size_t header) {
  const Columns columns{rows[header]};
  std::vector<Person> people;
  std::unordered_map<std::string, size_t> row_of;
  for (size_t at = header + 1; at < rows.size(); ++at) {
    // Text that was pasted together may repeat its header, or end with the fence of a code block.
    if (is_empty(rows[at]) || rows[at] == rows[header] || rows[at].front() == "```") continue;
    const auto fault = [&](std::string_view what) {
      return invalid(fmt::format("row {} of the roster {}", at + 1, what));
    };
    const Cells& row = rows[at];
    const size_t width = std::min(rows[header].size(), row.size());
    if (!is_empty({row.begin() + static_cast<ptrdiff_t>(width), row.end()})) {
      return fault("has more cells than the header: put a name that has a comma in quotes");
    }
    Person person = columns.read(row);
    if (person.user.empty()) return fault("has no id");
    if (std::max(person.user.size(), person.name.size()) > kMaxUserBytes) {
      return fault(fmt::format("has an id or a name of over {} bytes", kMaxUserBytes));
    }
    const auto [first, is_new] = row_of.emplace(person.user, at + 1);
    if (!is_new) return fault(fmt::format("has '{}', as row {} does", person.user, first->second));
    people.push_back(std::move(person));
  }
  if (people.empty()) return invalid("the roster has no one below its header");
  return people;
}

}  // namespace

Result<std::vector<Person>> read_roster(std::string_view text) {
  if (!is_utf8(text) || text.find('\0') != std::string_view::npos) {
    return invalid("the roster is not UTF-8 text: save it as \"CSV UTF-8\"");
  }
  DelimitedRows rows;
  try {
    rows = split_delimited(text);
  } catch (const std::runtime_error& error) {
    return invalid(fmt::format("in the roster, {}", error.what()));
  }
  for (size_t at = 0; at < std::min(rows.size(), kMaxRowsAboveHeader + 1); ++at) {
    if (Columns{rows[at]}.are_found()) return read_people(rows, at);
  }
  return invalid("the roster needs a header with a column named id, email or name");
}

}  // namespace odeon
