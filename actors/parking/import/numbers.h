// Numbers as people and spreadsheets write them. An error ends the sentence 'the capacity "x" ...'.
#pragma once

#include <optional>
#include <string>
#include <tl/expected.hpp>

#include "actors/parking/map/geometry.h"

namespace odeon::parking {

// "1200", "1 200", "1,200", "1.200" or "1200.0".
tl::expected<uint32_t, std::string> read_capacity(std::string_view text);

// With a decimal point or comma, and perhaps a degree sign.
std::optional<double> read_coordinate(std::string_view text);

// "55.75, 37.61", "55,75; 37,61" or "55.75 37.61".
std::optional<Place> read_point(std::string_view text);

// Without the white space at its ends, and with single plain spaces within.
std::string tidy(std::string_view text);

}  // namespace odeon::parking
