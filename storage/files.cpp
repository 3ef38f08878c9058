#include "storage/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <system_error>

#include "storage/store.h"

namespace odeon::storage {
namespace {

namespace fs = std::filesystem;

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

}  // namespace

void fail(std::string_view action, const fs::path& path, int error) {
  throw Error{fmt::format("cannot {} {}: {}", action, path.string(),
                          std::generic_category().message(error))};
}

void make_folder(const fs::path& path) {
  std::error_code error;
  if (fs::create_directories(path, error)) {
    fs::permissions(path, fs::perms::owner_all);
    sync_folder(path / "..");
  }
  if (error) fail("create", path, error.value());
}

void sync_folder(const fs::path& path) { write_and_sync(path, O_RDONLY | O_DIRECTORY, {}); }

bool lock_folder(const fs::path& path) {
  const int folder = open_or_fail(path, O_RDONLY | O_DIRECTORY);  // Kept open: it is the lock.
  if (flock(folder, LOCK_EX | LOCK_NB) == 0) return true;
  close(folder);
  return false;
}

std::optional<std::string> first_entry(const fs::path& path, std::string_view ignored) {
  for (const auto& entry : fs::directory_iterator{path}) {
    const fs::path name = entry.path().filename();
    if (name != "lost+found" && name != ignored) return name.string();
  }
  return std::nullopt;
}

void write_file(const fs::path& path, std::string_view content, Opening opening) {
  const int if_there = opening == Opening::kNew ? O_EXCL : O_TRUNC;
  write_and_sync(path, O_WRONLY | (opening == Opening::kAppend ? O_APPEND : O_CREAT | if_there),
                 content);
}

std::optional<std::string> read_file(const fs::path& path) {
  std::ifstream file{path, std::ios::binary};
  if (!file && errno == ENOENT) return std::nullopt;
  if (!file) fail("read", path);
  return std::string{std::istreambuf_iterator<char>{file}, {}};
}

}  // namespace odeon::storage
