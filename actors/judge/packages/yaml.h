// A map in one of a package's YAML files. Its errors name the file and the key.
#pragma once

#include <memory>
#include <optional>

#include "actors/judge/packages/files.h"

namespace YAML {
class Node;
}

namespace odeon::judge {

class Yaml {
 public:
  // A file that is missing is an empty map.
  Yaml(const PackageFiles& files, const std::string& name);

  bool has(const std::string& key) const;
  bool has_map(const std::string& key) const;
  std::vector<std::string> keys() const;

  Yaml map(const std::string& key) const;
  std::optional<std::string> text(const std::string& key) const;
  // Above zero.
  std::optional<double> number(const std::string& key) const;
  // A list, or text with spaces between the words.
  std::vector<std::string> words(const std::string& key) const;

  // Refuses any key that is not one of these, which have spaces between them.
  void allow_only(std::string_view keys) const;
  [[noreturn]] void refuse(const std::string& key, std::string_view complaint) const;

 private:
  Yaml(std::shared_ptr<const YAML::Node> node, std::string path);

  std::shared_ptr<const YAML::Node> node_;
  std::string path_;
};

}  // namespace odeon::judge
