// The types of a function problem's signature, such as "int" or "tree[][]".
#pragma once

#include <optional>
#include <string>

#include "actors/judge/languages/language.pb.h"

namespace odeon::judge {

struct Type {
  enum class Base { kInt, kLong, kDouble, kBool, kString, kChar, kTree, kList, kVoid };

  static constexpr int kMaxDepth = 8;

  static std::optional<Type> parse(std::string_view text);
  std::string text() const;
  bool is_array() const { return depth > 0; }
  Type element() const { return {base, depth - 1}; }

  Base base;
  int depth = 0;
};

// These take a signature that has been checked.
Type type_of(const Parameter& parameter);
// What the function returns, or the argument that it changes in place.
Type answer_type(const Signature& signature);

}  // namespace odeon::judge
