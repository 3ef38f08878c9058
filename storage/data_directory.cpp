#include "storage/data_directory.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <system_error>

#include "config/text.h"
#include "config/units.h"
#include "storage/store.h"

namespace odeon::storage {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFormatFile = "FORMAT";
constexpr const char* kUnfinishedFile = "unfinished";

[[noreturn]] void fail(std::string_view action, const fs::path& path, int error = errno) {
  throw Error{fmt::format("cannot {} {}: {}", action, path.string(),
                          std::generic_category().message(error))};
}

int open_or_fail(const fs::path& path, int flags) {
  const int file = open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) fail("open", path);
  return file;
}

void write_and_sync(const fs::path& path, int flags, std::string_view content) {
  const int file = open_or_fail(path, flags);
  errno = ENOSPC;  // What a short write means, though it sets no error.
  const bool whole =
      content.empty() || ::write(file, content.data(), content.size()) == std::ssize(content);
  const int error = whole && fsync(file) == 0 ? 0 : errno;
  close(file);
  if (error != 0) fail("write", path, error);
}

void sync_folder(const fs::path& path) { write_and_sync(path, O_RDONLY | O_DIRECTORY, {}); }

}  // namespace

void DataDirectory::claim() const {
  std::error_code error;
  if (fs::create_directories(path_, error)) {
    fs::permissions(path_, fs::perms::owner_all);
    sync_folder(path_ / "..");
  }
  if (error) fail("create", path_, error.value());

  const int folder = open_or_fail(path_, O_RDONLY | O_DIRECTORY);  // Kept open: it is the lock.
  if (flock(folder, LOCK_EX | LOCK_NB) != 0) {
    close(folder);
    throw Error{fmt::format("{} is in use by another Odeon", path_.string())};
  }

  if (const auto stated = read(kFormatFile)) return check_format(*stated);
  check_empty();
  write(kFormatFile, fmt::format("{}\n", kFormatVersion));
}

void DataDirectory::check_format(std::string_view stated) const {
  const auto version = parse_count(trim(stated));
  if (!version || version == 0) {
    throw Error{fmt::format("{} does not hold a format version", (path_ / kFormatFile).string())};
  }
  if (*version > kFormatVersion) {
    throw Error{fmt::format("{} has format version {}, and this Odeon reads up to {}: upgrade it",
                            path_.string(), *version, kFormatVersion)};
  }
}

void DataDirectory::check_empty() const {
  for (const auto& entry : fs::directory_iterator{path_}) {
    const fs::path name = entry.path().filename();
    if (name == "lost+found" || name == kUnfinishedFile) continue;
    throw Error{fmt::format("{} holds {} but no Odeon data: name an empty or a new folder",
                            path_.string(), name.string())};
  }
}

std::optional<std::string> DataDirectory::read(const std::string& name) const {
  std::ifstream file{path_ / name, std::ios::binary};
  if (!file && errno == ENOENT) return std::nullopt;
  if (!file) fail("read", path_ / name);
  return std::string{std::istreambuf_iterator<char>{file}, {}};
}

void DataDirectory::write(const std::string& name, std::string_view content) const {
  const fs::path unfinished = path_ / kUnfinishedFile;
  write_and_sync(unfinished, O_WRONLY | O_CREAT | O_TRUNC, content);
  if (rename(unfinished.c_str(), (path_ / name).c_str()) != 0) fail("replace", path_ / name);
  sync_folder(path_);
}

}  // namespace odeon::storage
