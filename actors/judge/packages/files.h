// The files of a problem package, from a folder or a zip. Errors are std::runtime_error.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace odeon::judge {

class PackageFiles {
 public:
  // The package is the folder that has problem.yaml, which in a zip may be one level down.
  explicit PackageFiles(const std::filesystem::path& path);

  // Null if there is no such file.
  const std::string* find(const std::string& name) const;
  // The files at any depth under a folder, in order. The folder's name ends with a slash.
  std::vector<std::string> under(const std::string& folder) const;

 private:
  void read_folder(const std::filesystem::path& folder);
  void read_zip(const std::filesystem::path& zip);
  void add(const std::string& name, std::string content);

  std::map<std::string, std::string> files_;
  size_t bytes_ = 0;
};

// Without the byte order mark that some editors put first.
std::string_view without_mark(std::string_view text);

}  // namespace odeon::judge
