// Base64 with padding, as in RFC 4648.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace odeon {

std::string to_base64(std::string_view bytes);
std::optional<std::string> from_base64(std::string_view text);

}  // namespace odeon
