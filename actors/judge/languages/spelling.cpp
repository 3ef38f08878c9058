// Stubs and wrappers, from a signature and a language's patterns.

#include <set>

#include "actors/judge/languages/language.h"
#include "actors/judge/languages/type.h"

namespace odeon::judge {
namespace {

std::string spell(const FunctionRecipe& recipe, Type type) {
  if (const auto found = recipe.types.find(type.text()); found != recipe.types.end()) {
    return found->second;
  }
  return fill(recipe.types.at("array"), {{"type", spell(recipe, type.element())}});
}

std::string repeat(const FunctionRecipe& recipe, const FunctionRecipe::Repeat& pattern,
                   const Signature& signature) {
  std::string text;
  for (int index = 0; index < signature.params_size(); ++index) {
    const Type type = type_of(signature.params(index));
    if (index > 0) text += pattern.between;
    text += fill(type.is_array() ? pattern.array_text : pattern.text,
                 {{"name", signature.params(index).name()},
                  {"type", spell(recipe, type)},
                  {"index", std::to_string(index)}});
  }
  return text;
}

Words words_of(const FunctionRecipe& recipe, const Signature& signature) {
  const Type returns = Type::parse(signature.returns()).value();
  Words words{{"name", signature.name()},
              {"returns", spell(recipe, returns)},
              {"in_place", std::to_string(signature.in_place())},
              {"notes", ""}};
  for (const auto& [key, pattern] : recipe.each) words[key] = repeat(recipe, pattern, signature);

  std::set<std::string> bases{Type{returns.base}.text()};
  for (const Parameter& one : signature.params()) bases.insert(Type{type_of(one).base}.text());
  for (const auto& [base, note] : recipe.notes) {
    if (bases.contains(base)) words["notes"] += note;
  }
  return words;
}

}  // namespace

std::string fill(std::string_view pattern, const Words& words) {
  std::string text;
  for (size_t open = 0; (open = pattern.find('{')) != std::string_view::npos;) {
    text += pattern.substr(0, open);
    pattern.remove_prefix(open + 1);
    const size_t close = pattern.find('}');
    const auto word = words.find(pattern.substr(0, close));
    if (close == std::string_view::npos || word == words.end()) {
      text += '{';
    } else {
      text += word->second;
      pattern.remove_prefix(close + 1);
    }
  }
  return text += pattern;
}

std::string FunctionRecipe::stub_for(const Signature& signature) const {
  return fill(stub, words_of(*this, signature));
}

std::string FunctionRecipe::wrapper_for(const Signature& signature) const {
  Words words = words_of(*this, signature);
  words.emplace("call", fill(signature.has_in_place() ? call_in_place : call, words));
  return fill(wrapper, words);
}

}  // namespace odeon::judge
