#include "storage/data_directory.h"

#include <fmt/core.h>

#include "config/text.h"
#include "config/units.h"
#include "storage/files.h"
#include "storage/store.h"

namespace odeon::storage {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFormatFile = "FORMAT";
constexpr const char* kUnfinishedFile = "unfinished";

}  // namespace

void check_format(uint64_t version, const fs::path& holder) {
  if (version <= kFormatVersion) return;
  throw Error{fmt::format("{} has format version {}, and this Odeon reads up to {}: upgrade it",
                          holder.string(), version, kFormatVersion)};
}

void DataDirectory::claim() const {
  lock();
  if (const auto stated = read(kFormatFile)) {
    const auto version = parse_count(trim(*stated));
    if (version > 0) return check_format(*version, path_);
    throw Error{fmt::format("{} does not hold a format version", (path_ / kFormatFile).string())};
  }
  if (const auto name = first_entry(path_, kUnfinishedFile)) {
    throw Error{fmt::format("{} holds {} but no Odeon data: name an empty or a new folder",
                            path_.string(), *name)};
  }
  write_format();
}

void DataDirectory::check_unused() const {
  const auto name = exists(path_) ? first_entry(path_) : std::nullopt;
  if (!name) return;
  throw Error{
      fmt::format("{} already holds {}, and is never overwritten: name an empty or a new folder",
                  path_.string(), *name)};
}

void DataDirectory::create(const std::function<void()>& fill) const {
  lock();
  check_unused();
  try {
    fill();
    write_format();
  } catch (const std::exception&) {
    while (const auto name = first_entry(path_)) remove_all(path_ / *name);
    throw;
  }
}

void DataDirectory::lock() const {
  make_folder(path_);
  if (!lock_folder(path_))
    throw Error{fmt::format("{} is in use by another Odeon", path_.string())};
}

void DataDirectory::write_format() const {
  write(kFormatFile, fmt::format("{}\n", kFormatVersion));
}

std::optional<std::string> DataDirectory::read(const std::string& name) const {
  return read_file(path_ / name);
}

void DataDirectory::write(const std::string& name, std::string_view content) const {
  const fs::path unfinished = path_ / kUnfinishedFile;
  write_file(unfinished, content, Opening::kReplace);
  if (rename(unfinished.c_str(), (path_ / name).c_str()) != 0) fail("replace", path_ / name);
  sync_folder(path_);
}

}  // namespace odeon::storage
