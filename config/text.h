// Splitting and tidying ASCII text, as found in settings and protocol headers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace odeon {

std::string_view trim(std::string_view text);
std::string lower_ascii(std::string_view text);
// The trimmed pieces between separators, without the empty ones.
std::vector<std::string> split(std::string_view text, char separator);
// Spells out control characters, so that text cannot forge a log line or drive a terminal.
std::string printable(std::string_view text);

}  // namespace odeon
