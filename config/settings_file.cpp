// Reads TOML into Settings, by giving each value the text that it would have after --set.

#include <fmt/core.h>
#include <toml++/toml.h>

#include "config/settings.h"

namespace odeon::config {
namespace {

std::string text_of(const toml::node& node, const std::string& key) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* number = node.as_integer()) return std::to_string(number->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  const auto* array = node.as_array();
  if (array == nullptr) throw Error{key + " must be text, a number, true, false or a list"};
  std::string list;
  for (const toml::node& item : *array) list += (list.empty() ? "" : ",") + text_of(item, key);
  return list;
}

void take_table(Settings& settings, const toml::table& table, const std::string& prefix) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string{name.str()};
    if (const auto* inner = node.as_table()) {
      take_table(settings, *inner, key + ".");
      continue;
    }
    try {
      settings.set(key, text_of(node, key));
    } catch (const Error& error) {
      throw Error{fmt::format("line {}: {}", node.source().begin.line, error.what())};
    }
  }
}

}  // namespace

void Settings::load(const std::filesystem::path& file) {
  if (!exists(file) || is_directory(file)) {
    throw Error{fmt::format("there is no settings file at {}", file.string())};
  }
  try {
    take_table(*this, toml::parse_file(file.string()), "");
  } catch (const toml::parse_error& error) {
    throw Error{fmt::format("{}, line {}: {}", file.string(), error.source().begin.line,
                            error.description())};
  } catch (const Error& error) {
    throw Error{fmt::format("{}, {}", file.string(), error.what())};
  }
}

}  // namespace odeon::config
