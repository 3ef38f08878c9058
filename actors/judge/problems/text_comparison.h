// Compares the output of a stdin solution with the answer, as the default validator of the ICPC
// problem package format does.
#pragma once

#include "actors/judge/problems/problem.pb.h"
#include "runtime/result.h"

namespace odeon::judge {

struct TextComparison {
  // From a test's validator arguments; or, if it has none, from the problem's `compare`.
  static Result<TextComparison> of(const Test& test, Compare compare);

  bool accepts(std::string_view answer, std::string_view output) const;

  bool is_case_sensitive = false;
  bool is_space_sensitive = false;
  bool ignores_line_order = false;
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
};

// The format's default, as an argument: a test with none at all follows `compare` instead.
constexpr std::string_view kCaseInsensitive = "case_insensitive";

}  // namespace odeon::judge
