#include "actors/paste/calendar.h"

#include <fmt/core.h>

#include "actors/service/json_writer.h"

namespace odeon::paste {

Month month_of(Time time) {
  const std::chrono::year_month_day date{std::chrono::floor<std::chrono::days>(time)};
  return static_cast<int>(date.year()) * 12 + static_cast<unsigned>(date.month()) - 1;
}

std::optional<Month> parse_month(std::string_view text) {
  if (text.size() != 7 || text[4] != '-') return std::nullopt;
  const auto year = parse_count(text.substr(0, 4));
  const auto month = parse_count(text.substr(5));
  if (!year || !month || *month < 1 || *month > 12) return std::nullopt;
  return *year * 12 + *month - 1;
}

std::string month_text(Month month) {
  return fmt::format("{:04}-{:02}", month / 12, month % 12 + 1);
}

std::string moment_text(Time time) {
  std::string text = time_text(time).substr(0, 19);  // Up to the fraction.
  text[10] = ' ';
  return text;
}

}  // namespace odeon::paste
