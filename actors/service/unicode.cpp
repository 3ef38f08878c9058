#include "actors/service/unicode.h"

#include <utf8proc.h>

#include <cstdint>
#include <cstring>

namespace odeon {
namespace {

constexpr size_t kWordBytes = sizeof(uint64_t);

bool starts_with_ascii_word(std::string_view text) {
  if (text.size() < kWordBytes) return false;
  uint64_t word = 0;
  std::memcpy(&word, text.data(), kWordBytes);
  return (word & 0x8080808080808080) == 0;
}

// Moves past the first code point. Negative if there is no valid one.
utf8proc_int32_t take_code_point(std::string_view& text) {
  utf8proc_int32_t point = static_cast<unsigned char>(text.front());
  utf8proc_ssize_t size = 1;
  if (point >= 0x80) {
    size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                            std::ssize(text), &point);
  }
  if (size < 0) return -1;
  text.remove_prefix(size);
  return point;
}

}  // namespace

std::optional<size_t> count_code_points(std::string_view text) {
  size_t count = 0;
  while (!text.empty()) {
    if (starts_with_ascii_word(text)) {
      text.remove_prefix(kWordBytes);
      count += kWordBytes;
      continue;
    }
    if (take_code_point(text) < 0) return std::nullopt;
    ++count;
  }
  return count;
}

bool is_blank(std::string_view text) {
  while (!text.empty()) {
    const utf8proc_int32_t point = take_code_point(text);
    if (point < 0) return false;
    const utf8proc_category_t category = utf8proc_category(point);
    // The separators (Zs, Zl, Zp) and the controls (Cc, Cf) are numbered in one run.
    if (category < UTF8PROC_CATEGORY_ZS || category > UTF8PROC_CATEGORY_CF) return false;
  }
  return true;
}

}  // namespace odeon
