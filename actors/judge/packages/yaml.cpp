#include "actors/judge/packages/yaml.h"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <cmath>

#include "actors/service/unicode.h"
#include "config/text.h"

namespace odeon::judge {
namespace {

std::shared_ptr<const YAML::Node> load(const PackageFiles& files, const std::string& name) {
  const std::string* text = files.find(name);
  try {
    const YAML::Node node = text != nullptr ? YAML::Load(*text) : YAML::Node{};
    if (!node.IsMap() && !node.IsNull()) throw std::runtime_error{name + " must hold a map"};
    return std::make_shared<const YAML::Node>(node);
  } catch (const YAML::Exception& error) {
    throw std::runtime_error{fmt::format("{}, line {}: {}", name, error.mark.line + 1, error.msg)};
  }
}

}  // namespace

Yaml::Yaml(const PackageFiles& files, const std::string& name)
    : Yaml{load(files, name), name + ": "} {}

Yaml::Yaml(std::shared_ptr<const YAML::Node> node, std::string path)
    : node_{std::move(node)}, path_{std::move(path)} {}

bool Yaml::has(const std::string& key) const {
  return node_->IsMap() && (*node_)[key].IsDefined() && !(*node_)[key].IsNull();
}

bool Yaml::has_map(const std::string& key) const { return has(key) && (*node_)[key].IsMap(); }

std::vector<std::string> Yaml::keys() const {
  std::vector<std::string> keys;
  for (const auto& entry : *node_) keys.push_back(entry.first.Scalar());
  return keys;
}

Yaml Yaml::map(const std::string& key) const {
  if (has(key) && !has_map(key)) refuse(key, "must be a map");
  return {std::make_shared<const YAML::Node>(has(key) ? (*node_)[key] : YAML::Node{}),
          path_ + key + "."};
}

std::optional<std::string> Yaml::text(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  const YAML::Node value = (*node_)[key];
  if (!value.IsScalar() || !is_utf8(value.Scalar())) refuse(key, "must be text, in UTF-8");
  return value.Scalar();
}

std::optional<double> Yaml::number(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  const auto number = (*node_)[key].as<double>(0);
  if (!std::isfinite(number) || number <= 0) refuse(key, "must be a number above 0");
  return number;
}

std::vector<std::string> Yaml::words(const std::string& key) const {
  if (!has(key) || !(*node_)[key].IsSequence()) return split(text(key).value_or(""), ' ');
  std::vector<std::string> words;
  for (const YAML::Node& word : (*node_)[key]) {
    if (!word.IsScalar() || !is_utf8(word.Scalar())) refuse(key, "must list text, in UTF-8");
    words.push_back(word.Scalar());
  }
  return words;
}

void Yaml::allow_only(std::string_view keys) const {
  const std::vector<std::string> allowed = split(keys, ' ');
  for (const std::string& key : this->keys()) {
    if (has(key) && std::ranges::count(allowed, key) == 0) refuse(key, "is not supported");
  }
}

void Yaml::refuse(const std::string& key, std::string_view complaint) const {
  throw std::runtime_error{fmt::format("{}{} {}", path_, key, complaint)};
}

}  // namespace odeon::judge
