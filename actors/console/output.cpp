#include "actors/console/output.h"

#include <fmt/core.h>

#include <boost/json.hpp>

#include "actors/service/unicode.h"
#include "config/text.h"

namespace odeon::console {
namespace {

namespace json = boost::json;

using Grid = std::vector<std::vector<std::string>>;

// One long cell must not widen every line.
constexpr size_t kMaxColumnWidth = 72;

std::string cell_of(const json::value& value) {
  if (value.is_null()) return "-";
  if (value.is_string()) return value.get_string().empty() ? "-" : printable(value.get_string());
  if (value.is_bool()) return value.get_bool() ? "yes" : "no";
  if (value.is_double()) return fmt::format("{}", value.get_double());
  if (!value.is_array()) return printable(json::serialize(value));
  std::string list;
  for (const json::value& item : value.get_array()) {
    list += (list.empty() ? "" : ",") + cell_of(item);
  }
  return list.empty() ? "-" : list;
}

// "inSync" and "in_sync" become "IN SYNC".
std::string heading_of(std::string_view name) {
  std::string heading;
  for (const unsigned char letter : name) {
    if (std::isupper(letter) != 0) heading += ' ';
    heading += letter == '_' ? ' ' : static_cast<char>(std::toupper(letter));
  }
  return printable(heading);
}

std::string align(const Grid& lines) {
  const auto width_of = [](const std::string& cell) { return count_code_points(cell).value(); };
  std::vector<size_t> widths;
  for (const auto& cells : lines) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (size_t at = 0; at < cells.size(); ++at) {
      widths[at] = std::max(widths[at], std::min(width_of(cells[at]), kMaxColumnWidth));
    }
  }
  std::string text;
  for (const auto& cells : lines) {
    for (size_t at = 0; at < cells.size(); ++at) {
      const size_t gap = widths[at] - std::min(widths[at], width_of(cells[at])) + 2;
      text += cells[at] + (at + 1 < cells.size() ? std::string(gap, ' ') : "\n");
    }
  }
  return text;
}

std::string as_table(const json::array& rows) {
  json::object columns;  // It keeps the order in which they are first seen.
  for (const json::value& row : rows) {
    for (const auto& member : row.as_object()) columns.emplace(member.key(), nullptr);
  }
  Grid lines(1);
  for (const auto& column : columns) lines[0].push_back(heading_of(column.key()));
  for (const json::value& row : rows) {
    auto& cells = lines.emplace_back();
    for (const auto& column : columns) {
      const json::value* value = row.as_object().if_contains(column.key());
      cells.push_back(value != nullptr ? cell_of(*value) : "-");
    }
  }
  return align(lines);
}

std::string as_record(const json::object& row) {
  Grid lines;
  std::string tables;
  for (const auto& member : row) {
    const json::array* list = member.value().if_array();
    if (list != nullptr && !list->empty() && list->front().is_object()) {
      tables += fmt::format("\n{}\n{}", heading_of(member.key()), as_table(*list));
    } else {
      lines.push_back({heading_of(member.key()), cell_of(member.value())});
    }
  }
  return align(lines) + tables;
}

// NOLINTNEXTLINE(misc-no-recursion): the parser bounds the depth.
std::string as_json(const json::value& value, const std::string& margin) {
  const std::string inner = margin + "  ";
  std::string items;
  const auto next_item = [&] { return (items.empty() ? "\n" : ",\n") + inner; };
  if (const json::object* object = value.if_object()) {
    for (const auto& member : *object) {
      items += next_item() + as_json(member.key(), {}) + ": " + as_json(member.value(), inner);
    }
  } else if (const json::array* list = value.if_array()) {
    for (const json::value& item : *list) items += next_item() + as_json(item, inner);
  }
  if (items.empty()) return value.is_double() ? cell_of(value) : printable(json::serialize(value));
  return value.is_object() ? "{" + items + "\n" + margin + "}" : "[" + items + "\n" + margin + "]";
}

}  // namespace

std::string Output::text() const {
  json::array parsed;
  for (const std::string& row : rows) parsed.push_back(json::parse(row));
  std::string text = layout == Layout::kTable ? as_table(parsed) : "";
  for (const json::value& row : parsed) {
    if (layout == Layout::kRecord) text += as_record(row.as_object());
    if (layout == Layout::kJson) text += as_json(row, {}) + "\n";
  }
  for (const std::string& note : notes) text += printable(note) + "\n";
  return text;
}

}  // namespace odeon::console
