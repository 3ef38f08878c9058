#include "actors/service/api.h"

#include <fmt/core.h>

#include <algorithm>

namespace odeon {

Result<void> check_id(std::string_view name, std::string_view id) {
  constexpr size_t kMaxIdSize = 128;
  const auto is_allowed = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || c == '.' ||
           c == '_' || c == ':' || c == '-';
  };
  if (!id.empty() && id.size() <= kMaxIdSize && std::all_of(id.begin(), id.end(), is_allowed)) {
    return {};
  }
  return invalid(fmt::format("{} must be 1 to {} of A-Z a-z 0-9 . _ : -", name, kMaxIdSize));
}

Result<void> check_text_id(std::string_view name, std::string_view id) {
  if (!id.empty() && id.size() <= kMaxUserBytes) return {};
  return invalid(fmt::format("{} must be 1 to {} bytes", name, kMaxUserBytes));
}

}  // namespace odeon
