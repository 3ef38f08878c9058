#include "actors/service/csv.h"

#include <fmt/core.h>

namespace odeon {
namespace {

bool is_formula(std::string_view cell) {
  const size_t start = cell.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) return false;
  const bool is_negative_integer =
      cell.starts_with('-') && cell.find_first_not_of("0123456789", 1) == std::string_view::npos;
  return !is_negative_integer && std::string_view{"=+-@"}.find(cell[start]) != std::string::npos;
}

void append_cell(std::string& out, std::string_view cell) {
  // In some locales a spreadsheet splits at semicolons or tabs.
  const bool quoted = cell.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  if (quoted) out += '"';
  if (is_formula(cell)) out += '\'';
  for (const char byte : cell) out.append(byte == '"' ? 2 : 1, byte);
  if (quoted) out += '"';
}

}  // namespace

void CsvWriter::add_row(const std::vector<std::string>& cells) {
  for (const std::string& cell : cells) {
    if (&cell != &cells.front()) text_ += ',';
    append_cell(text_, cell);
  }
  text_ += "\r\n";
}

Response CsvWriter::into_response(std::string_view file_name) && {
  return {200,
          std::move(text_),
          kCsvType,
          {{"Content-Disposition", fmt::format(R"(attachment; filename="{}")", file_name)}}};
}

}  // namespace odeon
