#include "actors/parking/import/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "actors/parking/limits.h"
#include "config/text.h"
#include "config/units.h"

namespace odeon::parking {
namespace {

std::string replaced(std::string text, std::initializer_list<std::string_view> olds,
                     std::string_view by) {
  for (const std::string_view old : olds) {
    std::string changed;
    size_t from = 0;
    for (size_t at = 0; (at = text.find(old, from)) != std::string::npos; from = at + old.size()) {
      changed.append(text, from, at - from).append(by);
    }
    if (from > 0) text = changed.append(text, from);
  }
  return text;
}

// Whether `digits` is in threes from its end, with one sort of mark between them.
bool is_grouped(std::string_view digits) {
  const size_t first = digits.find_first_of(" ,.'");
  if (first == 0 || first > 3 || digits[0] == '0' || (digits.size() - first) % 4 != 0) return false;
  for (size_t at = first; at < digits.size(); ++at) {
    if (((at - first) % 4 == 0) != (digits[at] == digits[first])) return false;
  }
  return true;
}

}  // namespace

std::string tidy(std::string_view text) {
  const std::string spaced =
      replaced(std::string{text}, {"\u00A0", "\u202F", "\u2009", "\t", "\r", "\n"}, " ");
  return fmt::format("{}", fmt::join(split(spaced, ' '), " "));
}

tl::expected<uint32_t, std::string> read_capacity(std::string_view text) {
  std::string digits = replaced(tidy(text), {"’"}, "'");
  const size_t mark = digits.find_last_of(".,");
  if (mark != std::string::npos && digits.find_first_not_of('0', mark + 1) == std::string::npos) {
    if (digits.size() - mark == 4 && is_grouped(digits)) {
      return tl::unexpected{fmt::format("may be {} or {}: write it with digits alone",
                                        digits.substr(0, mark), replaced(digits, {".", ","}, ""))};
    }
    digits.resize(mark);
  }
  if (is_grouped(digits)) digits = replaced(digits, {" ", ",", ".", "'"}, "");
  const auto count = parse_count(digits);
  if (count && *count > 0 && *count <= kMaxCapacity) return *count;
  return tl::unexpected{fmt::format("is not a whole number from 1 to {}", kMaxCapacity)};
}

std::optional<double> read_coordinate(std::string_view text) {
  std::string plain = replaced(replaced(tidy(text), {" ", "°"}, ""), {"−"}, "-");
  std::replace(plain.begin(), plain.end(), ',', '.');
  const char* begin = plain.data() + (plain.starts_with('+') ? 1 : 0);
  double number = 0;
  const auto [end, error] = std::from_chars(begin, plain.data() + plain.size(), number);
  if (error != std::errc{} || *end != '\0' || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::optional<Place> read_point(std::string_view text) {
  const std::string plain = replaced(tidy(text), {"(", ")"}, "");
  std::vector<std::string> parts = split(replaced(plain, {", ", ";"}, " "), ' ');
  // "55,75" alone is one number with a decimal comma, not two.
  if (parts.size() == 1 && plain.find('.') != std::string::npos) parts = split(plain, ',');
  if (parts.size() != 2) return std::nullopt;
  const auto lat = read_coordinate(parts[0]);
  const auto lon = read_coordinate(parts[1]);
  if (!lat || !lon) return std::nullopt;
  return Place{*lat, *lon};
}

}  // namespace odeon::parking
