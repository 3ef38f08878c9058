#include "actors/judge/problems/text.h"

#include <utf8proc.h>

#include <memory>

namespace odeon::judge {
namespace {

const utf8proc_uint8_t* units_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

}  // namespace

std::string fold_case(std::string_view text) {
  utf8proc_uint8_t* folded = nullptr;
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE);
  const auto size = utf8proc_map(units_of(text), std::ssize(text), &folded, options);
  const std::unique_ptr<void, void (*)(void*)> owner{folded, std::free};
  return size < 0 ? std::string{} : std::string(reinterpret_cast<const char*>(folded), size);
}

std::string excerpt(std::string_view bytes, size_t most) {
  std::string text;
  while (!bytes.empty() && text.size() < most) {
    utf8proc_int32_t code_point = 0;
    const auto size = utf8proc_iterate(units_of(bytes), std::ssize(bytes), &code_point);
    text += size > 0 ? bytes.substr(0, size) : "\uFFFD";
    bytes.remove_prefix(size > 0 ? size : 1);
  }
  return bytes.empty() ? text : text + "…";
}

}  // namespace odeon::judge
