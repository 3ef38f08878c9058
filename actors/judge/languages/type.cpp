#include "actors/judge/languages/type.h"

#include <algorithm>
#include <array>

namespace odeon::judge {
namespace {

constexpr std::array<std::string_view, 9> kBaseNames{"int",  "long", "double", "bool", "string",
                                                     "char", "tree", "list",   "void"};
constexpr std::string_view kArrayMark = "[]";

}  // namespace

std::optional<Type> Type::parse(std::string_view text) {
  int depth = 0;
  for (; text.ends_with(kArrayMark); text.remove_suffix(kArrayMark.size())) ++depth;
  const auto* name = std::ranges::find(kBaseNames, text);
  if (name == kBaseNames.end() || depth > kMaxDepth) return std::nullopt;
  const Type type{static_cast<Base>(name - kBaseNames.begin()), depth};
  if (type.base == Base::kVoid && type.is_array()) return std::nullopt;
  return type;
}

std::string Type::text() const {
  std::string text{kBaseNames.at(static_cast<size_t>(base))};
  for (int level = 0; level < depth; ++level) text += kArrayMark;
  return text;
}

Type type_of(const Parameter& parameter) { return Type::parse(parameter.type()).value(); }

Type answer_type(const Signature& signature) {
  if (!signature.has_in_place()) return Type::parse(signature.returns()).value();
  return type_of(signature.params(static_cast<int>(signature.in_place())));
}

}  // namespace odeon::judge
