#include "actors/parking/spelling.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "config/ensure.h"

namespace odeon::parking {
namespace {

// Cyrillic, then Greek.
constexpr std::u32string_view kLookAlikes = U"АВЕКМНОРСТУХІΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
constexpr std::u32string_view kTheirLatin = U"ABEKMHOPCTYXIABEZHIKMNOPTYX";
static_assert(kLookAlikes.size() == kTheirLatin.size());

// Composed, in capitals, with full-width forms made plain and invisible characters dropped.
std::u32string fold(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; })) {
    std::u32string points{text.begin(), text.end()};
    for (char32_t& point : points) point -= point >= 'a' && point <= 'z' ? 'a' - 'A' : 0;
    return points;
  }
  constexpr auto kOptions = static_cast<utf8proc_option_t>(
      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  utf8proc_uint8_t* bytes = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                 std::ssize(text), &bytes, kOptions);
  const std::unique_ptr<void, void (*)(void*)> owner{bytes, std::free};
  ensure(size >= 0, "text is not valid UTF-8");
  std::u32string points;
  for (utf8proc_ssize_t at = 0; at < size;) {
    utf8proc_int32_t point = 0;
    at += utf8proc_iterate(bytes + at, size - at, &point);
    points += static_cast<char32_t>(utf8proc_toupper(point));
  }
  return points;
}

utf8proc_category_t category(char32_t point) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(point));
}

// Letters, their marks and digits are numbered in one run.
bool is_of_a_word(char32_t point) {
  return category(point) >= UTF8PROC_CATEGORY_LU && category(point) <= UTF8PROC_CATEGORY_ND;
}

bool is_a_gap(char32_t point) {
  return category(point) == UTF8PROC_CATEGORY_ZS || category(point) == UTF8PROC_CATEGORY_PD ||
         std::u32string_view{U"\t\r\n._/|:·・•−"}.find(point) != std::u32string_view::npos;
}

std::string encode(std::u32string_view points) {
  std::string text;
  for (const char32_t point : points) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data());
    text.append(bytes.begin(), bytes.begin() + size);
  }
  return text;
}

// A Russian plate has RUS under the number of its region, and some people type that too.
void drop_country(std::u32string& plate) {
  constexpr std::u32string_view kCountry = U"RUS";
  constexpr size_t kShortest = 8;  // As in A123BC77.
  if (plate.size() < kShortest + kCountry.size() || !plate.ends_with(kCountry)) return;
  const size_t length = plate.size() - kCountry.size();
  if (category(plate[length - 1]) == UTF8PROC_CATEGORY_ND) plate.resize(length);
}

}  // namespace

std::string bare_word(std::string_view text) {
  std::u32string word = fold(text);
  std::erase_if(word, [](char32_t point) { return !is_of_a_word(point); });
  return encode(word);
}

std::optional<std::string> normal_plate(std::string_view text) {
  constexpr size_t kMaxBytes = 8 * kMaxPlateLength;
  if (text.size() > kMaxBytes) return std::nullopt;
  std::u32string plate = fold(text);
  std::erase_if(plate, is_a_gap);
  if (plate.empty() || plate.size() > kMaxPlateLength) return std::nullopt;
  if (!std::all_of(plate.begin(), plate.end(), is_of_a_word)) return std::nullopt;
  for (char32_t& point : plate) {
    if (const size_t at = kLookAlikes.find(point); at != std::u32string_view::npos) {
      point = kTheirLatin[at];
    }
  }
  drop_country(plate);
  return encode(plate);
}

}  // namespace odeon::parking
