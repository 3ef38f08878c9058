#include "actors/parking/routes.h"

#include <fmt/core.h>

#include "actors/parking/limits.h"
#include "actors/parking/spelling.h"
#include "actors/service/unicode.h"

namespace odeon::parking {

Result<void> check_text(std::string_view name, std::string_view text) {
  if (is_blank(text)) return invalid(fmt::format("{} is empty", name));
  if (count_code_points(text) <= kMaxTextLength) return {};
  return invalid(fmt::format("{} must be at most {} characters", name, kMaxTextLength));
}

Result<std::string> check_plate(std::string_view name, std::string_view text) {
  if (auto plate = normal_plate(text)) return std::move(*plate);
  return invalid(fmt::format("{} must be 1 to {} letters and digits, with any spaces and dashes",
                             name, kMaxPlateLength));
}

Result<uint32_t> page_size(const Request& request) {
  constexpr uint64_t kDefault = 50;
  constexpr uint64_t kMost = 1000;
  return request.query_number("pageSize", 1, kMost).map([](std::optional<uint64_t> size) {
    return static_cast<uint32_t>(size.value_or(uint64_t{kDefault}));
  });
}

}  // namespace odeon::parking
