#include "actors/judge/packages/files.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>

#include <array>
#include <memory>

#include "actors/judge/problems/draft.h"
#include "actors/judge/sandbox/fd.h"

namespace odeon::judge {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxPackageBytes = 4096 * kMiB;
constexpr size_t kMaxFiles = 100'000;
constexpr std::string_view kMetadata = "problem.yaml";

// What Git, macOS and editors leave behind.
bool is_litter(const fs::path& name) {
  return std::ranges::any_of(name, [](const fs::path& part) {
    return (part.string().starts_with('.') && part != ".timelimit") || part == "__MACOSX" ||
           part == "__pycache__" || part.string().ends_with('~');
  });
}

void check_size(const std::string& name, size_t bytes) {
  if (bytes <= kMaxTestFileBytes) return;
  throw std::runtime_error{fmt::format("{} is over {} MiB", name, kMaxTestFileBytes / kMiB)};
}

[[noreturn]] void refuse_link(const std::string& name) {
  throw std::runtime_error{name + " is a link to something that is not in the package"};
}

[[noreturn]] void refuse_zip(archive* zip) {
  const char* cause = archive_error_string(zip);
  throw std::runtime_error{
      fmt::format("it cannot be read as a zip: {}", cause != nullptr ? cause : "it is damaged")};
}

std::string read_entry(archive* zip, const std::string& name) {
  std::string content;
  std::array<char, 64 * kKiB> block;
  for (ssize_t size = 0; (size = archive_read_data(zip, block.data(), block.size())) != 0;) {
    if (size < 0) refuse_zip(zip);
    check_size(name, content.append(block.data(), size).size());
  }
  return content;
}

}  // namespace

PackageFiles::PackageFiles(const fs::path& path) {
  if (!exists(path)) throw std::runtime_error{"there is no such file or folder"};
  if (!is_directory(path)) {
    read_zip(path);
  } else if (exists(path / kMetadata)) {
    read_folder(canonical(path));
  }
  if (!files_.contains(std::string{kMetadata})) {
    throw std::runtime_error{"it is not one problem package, with problem.yaml at its top"};
  }
}

void PackageFiles::read_folder(const fs::path& folder) {
  const auto options = fs::directory_options::follow_directory_symlink;
  for (fs::recursive_directory_iterator at{folder, options}, end; at != end; ++at) {
    const std::string name = at->path().lexically_relative(folder);
    if (is_litter(name)) {
      at.disable_recursion_pending();
    } else if (at->is_symlink() &&
               (!at->exists() || !canonical(*at).string().starts_with((folder / "").string()))) {
      refuse_link(name);
    } else if (at->is_regular_file()) {
      check_size(name, at->file_size());
      add(name, read_all(open_file(*at, O_RDONLY)));
    }
  }
}

void PackageFiles::read_zip(const fs::path& path) {
  const std::unique_ptr<archive, int (*)(archive*)> zip{archive_read_new(), archive_read_free};
  archive_read_support_format_zip(zip.get());
  if (archive_read_open_filename(zip.get(), path.c_str(), kMiB) != ARCHIVE_OK)
    refuse_zip(zip.get());

  std::map<std::string, std::string> links;
  archive_entry* entry = nullptr;
  for (int status = 0; (status = archive_read_next_header(zip.get(), &entry)) != ARCHIVE_EOF;) {
    if (status < ARCHIVE_WARN) refuse_zip(zip.get());
    const char* spelled = archive_entry_pathname(entry);
    if (spelled == nullptr) throw std::runtime_error{"the names in a zip must be ASCII"};
    const fs::path name = fs::path{spelled}.lexically_normal();
    if (is_litter(name) || archive_entry_filetype(entry) == AE_IFDIR) continue;
    if (const char* target = archive_entry_symlink(entry)) {
      links[name] = (name.parent_path() / target).lexically_normal();
    } else {
      add(name, read_entry(zip.get(), name));
    }
  }
  for (const auto& [name, target] : links) {
    if (!files_.contains(target)) refuse_link(name);
    add(name, files_.at(target));
  }

  if (files_.empty()) return;
  const std::string top = files_.begin()->first.substr(0, files_.begin()->first.find('/') + 1);
  if (!files_.rbegin()->first.starts_with(top)) return;
  for (auto& [name, content] : std::exchange(files_, {})) {
    files_[name.substr(top.size())] = std::move(content);
  }
}

void PackageFiles::add(const std::string& name, std::string content) {
  bytes_ += content.size();
  if (bytes_ > kMaxPackageBytes || files_.size() == kMaxFiles) {
    throw std::runtime_error{
        fmt::format("it is over {} MiB or {} files", kMaxPackageBytes / kMiB, kMaxFiles)};
  }
  files_[name] = std::move(content);
}

const std::string* PackageFiles::find(const std::string& name) const {
  const auto found = files_.find(name);
  return found == files_.end() ? nullptr : &found->second;
}

std::vector<std::string> PackageFiles::under(const std::string& folder) const {
  std::vector<std::string> names;
  for (auto at = files_.lower_bound(folder); at != files_.end() && at->first.starts_with(folder);
       ++at) {
    names.push_back(at->first);
  }
  return names;
}

std::string_view without_mark(std::string_view text) {
  constexpr std::string_view kMark = "\uFEFF";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

}  // namespace odeon::judge
