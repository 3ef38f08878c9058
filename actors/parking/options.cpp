#include "actors/parking/options.h"

#include "actors/parking/spelling.h"

namespace odeon::parking {

std::optional<std::string> Options::read_plate(std::string_view text) const {
  auto plate = normal_plate(text);
  for (const std::string& word : unreadable_plates) {
    if (plate == normal_plate(word)) return std::nullopt;
  }
  return plate;
}

}  // namespace odeon::parking
