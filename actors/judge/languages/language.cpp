#include "actors/judge/languages/language.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <fstream>

#include "config/settings.h"

namespace odeon::judge {
namespace {

using Node = toml::node_view<const toml::node>;
using Path = std::filesystem::path;

constexpr std::string_view kTableName = "languages.toml";

std::string read_file(const Path& path) {
  std::ifstream file{path, std::ios::binary};
  if (!file) throw config::Error{fmt::format("cannot read {}", path.string())};
  return {std::istreambuf_iterator<char>{file}, {}};
}

std::string text_of(Node node, std::string_view otherwise = {}) {
  return node.value_or(std::string{otherwise});
}

std::string required_text(Node table, std::string_view key) {
  if (!table[key].is_string()) throw config::Error{fmt::format("`{}` must be text", key)};
  return text_of(table[key]);
}

std::vector<std::string> list_of(Node node) {
  std::vector<std::string> list;
  if (const auto* array = node.as_array()) {
    for (const toml::node& item : *array) list.push_back(text_of(Node{item}));
  }
  return list;
}

template <typename Visit>
void for_entries(Node node, Visit visit) {
  if (const auto* table = node.as_table()) {
    for (const auto& [key, value] : *table) visit(std::string{key.str()}, Node{value});
  }
}

Recipe read_recipe(Node row, std::string_view kind) {
  Recipe recipe{text_of(row[kind]["compile"], text_of(row["compile"])), list_of(row[kind]["run"])};
  if (recipe.run.empty()) throw config::Error{fmt::format("`{}.run` must list a command", kind)};
  return recipe;
}

FunctionRecipe read_function_recipe(Node row) {
  const Node table = row["function"];
  FunctionRecipe recipe{read_recipe(row, "function")};
  recipe.starts_ahead = table["starts_ahead"].value_or(false);
  recipe.stub = required_text(table, "stub");
  recipe.wrapper_file = text_of(table["wrapper_file"]);
  recipe.wrapper = text_of(table["wrapper"]);
  recipe.call = text_of(table["call"]);
  recipe.call_in_place = text_of(table["call_in_place"]);
  for_entries(table["each"], [&](const std::string& key, Node value) {
    const std::string text = required_text(value, "text");
    recipe.each[key] = {text, text_of(value["array_text"], text), text_of(value["between"])};
  });
  for_entries(table["notes"], [&](auto key, Node value) { recipe.notes[key] = text_of(value); });
  for_entries(table["types"], [&](auto key, Node value) { recipe.types[key] = text_of(value); });
  for (const char* type :
       {"int", "long", "double", "bool", "string", "char", "tree", "list", "void", "array"}) {
    required_text(table["types"], type);
  }
  return recipe;
}

// A file beside the table wins over a built-in one.
std::string kit_file(const std::string& name, const Path& table) {
  const auto built_in = built_in_language_files();
  const Path beside = table.parent_path() / name;
  if (built_in.contains(name) && (table.empty() || !exists(beside))) {
    return std::string{built_in.at(name)};
  }
  return read_file(beside);
}

Language read_row(const std::string& id, Node row, const Path& table) {
  Language language{.id = id,
                    .name = required_text(row, "name"),
                    .file = required_text(row, "file"),
                    .extensions = list_of(row["extensions"]),
                    .foreign_first_line = text_of(row["foreign_first_line"]),
                    .needs = list_of(row["needs"]),
                    .shows = list_of(row["shows"]),
                    .prepare = text_of(row["prepare"]),
                    .extra_memory_mb = row["extra_memory_mb"].value_or(0U),
                    .out_of_memory = text_of(row["out_of_memory"]),
                    .integer_bits = row["integer_bits"].value_or(64),
                    .on_stdin = read_recipe(row, "stdin")};
  if (!language.has_extension(language.file)) {
    throw config::Error{"`extensions` must list that of `file`"};
  }
  for (const std::string& name : list_of(row["kit"])) language.kit[name] = kit_file(name, table);
  if (row["function"]) language.on_function = read_function_recipe(row);
  return language;
}

}  // namespace

std::optional<std::string> Language::missing_tool() const {
  for (const std::string& tool : needs) {
    if (!std::filesystem::exists(tool)) return tool;
  }
  return std::nullopt;
}

bool Language::has_extension(const Path& file) const {
  return std::ranges::count(extensions, file.extension().string()) > 0;
}

Languages::Languages(const Path& more) {
  add_rows(built_in_language_files().at(kTableName), {});
  if (!more.empty()) add_rows(read_file(more), more);
}

void Languages::add_rows(std::string_view text, const Path& file) {
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw config::Error{fmt::format("{}, line {}: {}", file.string(), error.source().begin.line,
                                    error.description())};
  }
  for_entries(Node{table}, [&](const std::string& id, Node row) {
    try {
      std::erase_if(all_, [&](const Language& one) { return one.id == id; });
      all_.push_back(read_row(id, row, file));
    } catch (const config::Error& error) {
      throw config::Error{fmt::format("{}, language {}: {}", file.string(), id, error.what())};
    }
  });
}

const Language* Languages::find(std::string_view id) const {
  const auto found = std::ranges::find(all_, id, &Language::id);
  return found == all_.end() ? nullptr : &*found;
}

}  // namespace odeon::judge
