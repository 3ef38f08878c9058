#include "actors/paste/link.h"

#include "storage/keys.h"

namespace odeon::paste {
namespace {

constexpr std::string_view kDigits =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
constexpr size_t kLength = 7;
constexpr uint64_t kLinks = 3'521'614'606'208;  // 62 to the power of 7.

}  // namespace

// The remainder favours some links by one part in five million, which is no help to a guess.
uint64_t draw_link(std::string_view random) { return storage::read_number(random) % kLinks; }

std::optional<uint64_t> parse_link(std::string_view text) {
  if (text.size() != kLength) return std::nullopt;
  uint64_t link = 0;
  for (const char digit : text) {
    const size_t value = kDigits.find(digit);
    if (value == std::string_view::npos) return std::nullopt;
    link = link * kDigits.size() + value;
  }
  return link;
}

std::string link_text(uint64_t link) {
  std::string text(kLength, '0');
  for (size_t at = kLength; at-- > 0; link /= kDigits.size()) {
    text[at] = kDigits[link % kDigits.size()];
  }
  return text;
}

}  // namespace odeon::paste
