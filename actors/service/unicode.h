#pragma once

#include <optional>
#include <string_view>

namespace odeon {

// None if the text is not valid UTF-8.
std::optional<size_t> count_code_points(std::string_view text);
inline bool is_utf8(std::string_view text) { return count_code_points(text).has_value(); }

// Whether valid UTF-8 holds nothing but spaces, controls and other invisible formatting.
bool is_blank(std::string_view text);

}  // namespace odeon
