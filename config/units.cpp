#include "config/units.h"

#include <algorithm>
#include <charconv>
#include <initializer_list>

#include "config/text.h"

namespace odeon {
namespace {

struct Unit {
  std::string_view name;
  uint64_t scale;
};

std::optional<uint64_t> parse_quantity(std::string_view text, std::initializer_list<Unit> units,
                                       uint64_t most) {
  text = trim(text);
  const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const auto count = parse_count(text.substr(0, digits));
  const std::string name = lower_ascii(trim(text.substr(digits)));
  for (const Unit& unit : units) {
    if (count && unit.name == name && *count <= most / unit.scale) return *count * unit.scale;
  }
  return std::nullopt;
}

}  // namespace

std::optional<uint64_t> parse_count(std::string_view text) {
  uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return count;
}

std::optional<Duration> parse_duration(std::string_view text) {
  constexpr uint64_t kDay = 86'400'000;
  const auto millis = parse_quantity(
      text, {{"ms", 1}, {"s", 1000}, {"m", 60'000}, {"h", 3'600'000}, {"d", kDay}}, 36'525 * kDay);
  if (!millis) return std::nullopt;
  return Duration{*millis};
}

std::optional<size_t> parse_size(std::string_view text) {
  return parse_quantity(
      text, {{"", 1}, {"b", 1}, {"kib", kKiB}, {"mib", kMiB}, {"gib", kKiB * kMiB}}, INT64_MAX);
}

}  // namespace odeon
