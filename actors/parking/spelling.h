// One spelling for what people and cameras write in many ways. All text must be valid UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace odeon::parking {

constexpr size_t kMaxPlateLength = 32;

// The letters and digits of `text`, in capitals, and nothing else.
std::string bare_word(std::string_view text);

// The same for a plate, with Latin letters for their Cyrillic and Greek look-alikes. None if it is
// empty or too long, or has a sign that no plate has, such as a camera's "?".
std::optional<std::string> normal_plate(std::string_view text);

}  // namespace odeon::parking
