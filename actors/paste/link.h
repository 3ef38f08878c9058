// A link is 7 digits of base 62. As text and as numbers, links sort alike.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace odeon::paste {

// Any link, from the first 8 of some random bytes.
uint64_t draw_link(std::string_view random);

std::optional<uint64_t> parse_link(std::string_view text);
std::string link_text(uint64_t link);

}  // namespace odeon::paste
