#include "actors/parking/routes.h"

#include <fmt/core.h>

#include "actors/parking/limits.h"
#include "actors/parking/spelling.h"
#include "actors/service/unicode.h"

namespace odeon::parking {
namespace {

constexpr uint64_t kDefaultPageSize = 50;
constexpr uint64_t kMaxPageSize = 1000;

}  // namespace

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

Route& paged(Route& route, Shape cursor) {
  return route.query("cursor", std::move(cursor), "The nextCursor of the page before")
      .query("pageSize", Shape::whole(1, kMaxPageSize), "50 by default");
}

Result<uint32_t> page_size(const Request& request) {
  return request.query_number("pageSize", 1, kMaxPageSize).map([](std::optional<uint64_t> size) {
    return static_cast<uint32_t>(size.value_or(kDefaultPageSize));
  });
}

}  // namespace odeon::parking
