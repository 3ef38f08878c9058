#include "actors/service/delimited.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <optional>

#include "config/units.h"

namespace odeon {
namespace {

constexpr size_t kMaxBytes = 512 * kMiB;
constexpr size_t kSampleRows = 50;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Takes a cell from the front of `text`, and leaves what ends it. None if its quote is not closed.
std::optional<std::string> take_cell(std::string_view& text, char separator) {
  std::string cell;
  const size_t start = std::min(text.find_first_not_of(' '), text.size());
  if (text.substr(start).starts_with('"')) {
    text.remove_prefix(start);
    for (bool is_first = true; text.starts_with('"'); is_first = false) {
      const size_t close = text.find('"', 1);
      if (close == std::string_view::npos) return std::nullopt;
      cell += is_first ? text.substr(1, close - 1) : text.substr(0, close);
      text.remove_prefix(close + 1);
    }
  }
  const std::string enders{separator, '\r', '\n'};
  const size_t end = std::min(text.find_first_of(enders), text.size());
  cell += text.substr(0, end);
  text.remove_prefix(end);
  return cell;
}

// Stops early, with `text` not empty, at a quote that is not closed.
DelimitedRows take_rows(std::string_view& text, char separator, size_t most) {
  DelimitedRows rows;
  while (!text.empty() && rows.size() < most) {
    std::vector<std::string> row;
    for (bool more = true; more;) {
      auto cell = take_cell(text, separator);
      if (!cell) return rows;
      row.push_back(std::move(*cell));
      more = text.starts_with(separator);
      text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(1, text.size()));
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

// The one that cuts the most rows into the same number of cells, and then into the most cells.
char find_separator(std::string_view text) {
  std::tuple<size_t, size_t, char> best{0, 0, ','};
  for (const char separator : {',', ';', '\t', '|'}) {
    std::string_view rest = text;
    std::map<size_t, size_t> rows_by_width;
    for (const auto& row : take_rows(rest, separator, kSampleRows)) {
      const size_t width = row.size();
      if (width > 1) best = std::max(best, {++rows_by_width[width], width, separator});
    }
  }
  return std::get<char>(best);
}

}  // namespace

DelimitedRows split_delimited(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  DelimitedRows rows = take_rows(text, find_separator(text), SIZE_MAX);
  if (text.empty()) return rows;
  throw std::runtime_error{
      fmt::format("row {} opens a quote that is never closed", rows.size() + 1)};
}

std::string read_text_file(const std::filesystem::path& file, std::string encoding) {
  if (encoding.empty()) encoding = "UTF-8";
  if (file_size(file) > kMaxBytes) throw std::runtime_error{"the file is over 512 MiB"};
  std::string bytes(file_size(file), '\0');
  if (!std::ifstream{file, std::ios::binary}.read(bytes.data(), std::ssize(bytes))) {
    throw std::runtime_error{"the file cannot be read"};
  }
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    throw std::runtime_error{fmt::format("--encoding {} is not known", encoding)};
  }
  std::string text(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  if (unread > 0 || text.find('\0') != std::string::npos) {
    throw std::runtime_error{
        fmt::format("the file is not {} text: name its encoding, as in --encoding windows-1251 or "
                    "--encoding utf-16",
                    encoding)};
  }
  return text;
}

}  // namespace odeon
