// The folder in which a node keeps everything: a FORMAT file, the database, and a few small files
// such as the secret. Everything here throws storage::Error.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace odeon::storage {

constexpr uint64_t kFormatVersion = 1;
constexpr const char* kSecretFile = "secret";

// Refuses a version that is newer than this program's. `holder` is the folder that has it.
void check_format(uint64_t version, const std::filesystem::path& holder);

class DataDirectory {
 public:
  // Only names the folder.
  explicit DataDirectory(std::filesystem::path path) : path_{std::move(path)} {}

  // Makes the folder if it is missing or empty, and locks it until the process ends. Refuses one
  // that is in use, is of a newer format, or holds something other than Odeon's data.
  void claim() const;

  // Refuses a folder that holds anything.
  void check_unused() const;
  // Has `fill` write an unused folder, which no node will take for data until that has returned.
  void create(const std::function<void()>& fill) const;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path database() const { return path_ / "db"; }

  std::optional<std::string> read(const std::string& name) const;
  // Atomic, durable, and readable by the owner alone.
  void write(const std::string& name, std::string_view content) const;

 private:
  void lock() const;
  void write_format() const;

  std::filesystem::path path_;
};

}  // namespace odeon::storage
