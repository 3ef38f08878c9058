// Small files and folders that must survive a power cut, and that only their owner may read.
// Everything here throws storage::Error.
#pragma once

#include <cerrno>
#include <filesystem>
#include <optional>
#include <string>

namespace odeon::storage {

[[noreturn]] void fail(std::string_view action, const std::filesystem::path& path,
                       int error = errno);

// Unless it is there already.
void make_folder(const std::filesystem::path& path);
// Makes the names in it durable.
void sync_folder(const std::filesystem::path& path);
// Until the process ends. False if another has the lock.
bool lock_folder(const std::filesystem::path& path);
// The name of something in the folder, other than `ignored` and a file system's lost+found.
std::optional<std::string> first_entry(const std::filesystem::path& path,
                                       std::string_view ignored = {});

enum class Opening { kNew, kReplace, kAppend };
void write_file(const std::filesystem::path& path, std::string_view content, Opening opening);
// None if there is no such file.
std::optional<std::string> read_file(const std::filesystem::path& path);

}  // namespace odeon::storage
