#include "actors/console/table.h"

#include <boost/json.hpp>

#include "actors/service/unicode.h"
#include "config/text.h"

namespace odeon::console {
namespace {

namespace json = boost::json;

std::string cell_of(const json::value& value) {
  if (value.is_string()) return value.get_string().empty() ? "-" : printable(value.get_string());
  if (value.is_bool()) return value.get_bool() ? "yes" : "no";
  if (!value.is_array()) return printable(json::serialize(value));
  std::string list;
  for (const json::value& item : value.get_array())
    list += (list.empty() ? "" : ",") + cell_of(item);
  return list.empty() ? "-" : list;
}

// "inSync" becomes "IN SYNC".
std::string heading_of(std::string_view name) {
  std::string heading;
  for (const unsigned char letter : name) {
    if (std::isupper(letter) != 0) heading += ' ';
    heading += static_cast<char>(std::toupper(letter));
  }
  return heading;
}

}  // namespace

std::string format_table(const std::vector<std::string>& rows) {
  std::vector<std::vector<std::string>> lines;
  for (const std::string& text : rows) {
    const json::object row = json::parse(text).as_object();
    if (lines.empty()) {
      auto& headings = lines.emplace_back();
      for (const auto& member : row) headings.push_back(heading_of(member.key()));
    }
    auto& cells = lines.emplace_back();
    for (const auto& member : row) cells.push_back(cell_of(member.value()));
  }

  const auto width_of = [](const std::string& cell) { return count_code_points(cell).value(); };
  std::vector<size_t> widths;
  for (const auto& cells : lines) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (size_t at = 0; at < cells.size(); ++at)
      widths[at] = std::max(widths[at], width_of(cells[at]));
  }
  std::string table;
  for (const auto& cells : lines) {
    for (size_t at = 0; at < cells.size(); ++at) {
      table += cells[at];
      table +=
          at + 1 < cells.size() ? std::string(widths[at] - width_of(cells[at]) + 2, ' ') : "\n";
    }
  }
  return table;
}

}  // namespace odeon::console
