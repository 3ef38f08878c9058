// A booking's id is "LOT.NUMBER", so that it leads to its lot with no index.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "config/units.h"

namespace odeon::parking {

struct BookingId {
  static std::optional<BookingId> parse(std::string_view text) {
    const size_t dot = text.rfind('.');
    if (dot == std::string_view::npos) return std::nullopt;
    const auto number = parse_count(text.substr(dot + 1));
    if (!number) return std::nullopt;
    return BookingId{std::string{text.substr(0, dot)}, *number};
  }

  std::string text() const { return lot + '.' + std::to_string(number); }

  std::string lot;
  uint64_t number = 0;
};

}  // namespace odeon::parking
