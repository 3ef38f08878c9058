// Every setting of a node, by its dotted key.
//
// Each part binds its keys to its own variables, whose first values are the defaults. A file and
// then the command line overwrite them. The variables must outlive the loading.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "config/units.h"

namespace odeon::config {

// The operator asked for something that cannot be. The text says what, and how to mend it.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Settings {
 public:
  struct Bounds {
    size_t least = 1;
    size_t most = SIZE_MAX;
  };

  void flag(const std::string& key, bool& value);
  void count(const std::string& key, size_t& value, Bounds bounds);
  void size(const std::string& key, size_t& value, Bounds bounds);
  void duration(const std::string& key, Duration& value);
  // Also takes "forever", which is no value.
  void duration(const std::string& key, std::optional<Duration>& value);
  void text(const std::string& key, std::string& value);
  void list(const std::string& key, std::vector<std::string>& value);

  // Reads a TOML file. This and the next two throw Error.
  void load(const std::filesystem::path& file);
  // Takes "KEY=VALUE".
  void assign(std::string_view assignment);
  void set(std::string_view key, std::string_view value);

  std::vector<std::string> keys() const;

 private:
  struct Binding {
    std::string expected;                        // Ends the sentence "KEY must be ...".
    std::function<bool(std::string_view)> take;  // False if the text is not of that form.
  };

  void bind(const std::string& key, Binding binding);

  std::map<std::string, Binding, std::less<>> bindings_;
};

// The candidate that takes the fewest edits to reach from `word`. There must be one.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace odeon::config
