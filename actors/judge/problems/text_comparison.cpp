#include "actors/judge/problems/text_comparison.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "actors/judge/problems/values.h"
#include "config/text.h"

namespace odeon::judge {
namespace {

bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

// Takes white space from the start of `text`, or all that is not.
std::string_view take(std::string_view& text, bool space) {
  size_t size = 0;
  while (size < text.size() && is_space(text[size]) == space) ++size;
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(size);
  return taken;
}

std::optional<double> as_number(std::string_view token) {
  if (token.starts_with('+') && !token.starts_with("+-")) token.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(token.begin(), token.end(), number);
  if (error != std::errc{} || end != token.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

bool accepts_token(const TextComparison& rules, std::string_view answer, std::string_view output) {
  if (answer == output) return true;
  if (rules.absolute_tolerance || rules.relative_tolerance) {
    if (const auto wanted = as_number(answer)) {
      const double error = std::abs(as_number(output).value_or(NAN) - *wanted);
      return error <= rules.absolute_tolerance.value_or(0) ||
             error <= rules.relative_tolerance.value_or(0) * std::abs(*wanted);
    }
  }
  return !rules.is_case_sensitive && lower_ascii(answer) == lower_ascii(output);
}

// Each with single spaces between its tokens.
std::vector<std::string> sorted_lines(std::string_view text) {
  std::vector<std::string> lines = split(text, '\n');
  for (std::string& line : lines) {
    std::string tidy;
    for (std::string_view rest = line; take(rest, true), !rest.empty(); tidy += ' ') {
      tidy += take(rest, false);
    }
    line = std::move(tidy);
  }
  std::erase(lines, "");
  std::ranges::sort(lines);
  return lines;
}

}  // namespace

Result<TextComparison> TextComparison::of(const Test& test, Compare compare) {
  TextComparison rules;
  const auto& words = test.validator_args();
  if (words.empty()) {
    rules.is_case_sensitive = true;
    rules.ignores_line_order = compare == UNORDERED;
    if (compare == FLOAT) rules.absolute_tolerance = rules.relative_tolerance = kTolerance;
  }
  for (auto word = words.begin(); word != words.end(); ++word) {
    const bool is_absolute = *word == "float_tolerance" || *word == "float_absolute_tolerance";
    const bool is_relative = *word == "float_tolerance" || *word == "float_relative_tolerance";
    if (is_absolute || is_relative) {
      const std::string& flag = *word;
      const auto tolerance = ++word == words.end() ? std::nullopt : as_number(*word);
      if (!tolerance || *tolerance < 0) return invalid(flag + " must be followed by a number");
      if (is_absolute) rules.absolute_tolerance = tolerance;
      if (is_relative) rules.relative_tolerance = tolerance;
    } else if (*word == "case_sensitive" || *word == kCaseInsensitive) {
      rules.is_case_sensitive = *word != kCaseInsensitive;
    } else if (*word == "space_change_sensitive") {
      rules.is_space_sensitive = true;
    } else {
      return invalid(fmt::format("the default validator has no flag '{}'", *word));
    }
  }
  return rules;
}

bool TextComparison::accepts(std::string_view answer, std::string_view output) const {
  if (answer == output) return true;
  if (ignores_line_order) return sorted_lines(answer) == sorted_lines(output);
  for (;;) {
    if (take(answer, true) != take(output, true) && is_space_sensitive) return false;
    if (answer.empty() || output.empty()) return answer.empty() && output.empty();
    if (!accepts_token(*this, take(answer, false), take(output, false))) return false;
  }
}

}  // namespace odeon::judge
