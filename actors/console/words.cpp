#include "actors/console/words.h"

#include <iomanip>
#include <sstream>
#include <utility>

namespace odeon::console {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";

}  // namespace

Result<Words> split_words(std::string_view line) {
  Words words;
  bool is_in_word = false;
  bool is_quoted = false;
  for (size_t at = 0; at < line.size(); ++at) {
    if (!is_quoted && kSpaces.find(line[at]) != std::string_view::npos) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    if (line[at] == '"') {
      is_quoted = !is_quoted;
      continue;
    }
    const std::string_view pair = line.substr(at, 2);
    if (is_quoted && (pair == R"(\")" || pair == R"(\\)")) ++at;
    words.back() += line[at];
  }
  if (is_quoted) return invalid("the command has a quote that is not closed");
  return words;
}

std::string join_words(const Words& words) {
  std::ostringstream line;
  for (const std::string& word : words) {
    if (&word != words.data()) line << ' ';
    const bool is_plain = !word.empty() && word.find_first_of(kSpaces) == std::string::npos &&
                          word.find('"') == std::string::npos;
    is_plain ? line << word : line << std::quoted(word);
  }
  return line.str();
}

}  // namespace odeon::console
