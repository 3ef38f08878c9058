// Months and moments in UTC, as the pastebin's API writes them.
#pragma once

#include <string>

#include "config/units.h"

namespace odeon::paste {

// Counts from January of the year 0.
using Month = uint32_t;

Month month_of(Time time);
// "YYYY-MM".
std::optional<Month> parse_month(std::string_view text);
std::string month_text(Month month);

// "YYYY-MM-DD HH:MM:SS".
std::string moment_text(Time time);

}  // namespace odeon::paste
