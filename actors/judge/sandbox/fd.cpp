#include "actors/judge/sandbox/fd.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <system_error>

#include "config/units.h"

namespace odeon::judge {

void fail_to(std::string_view what) {
  throw Fault{fmt::format("cannot {}: {}", what, std::generic_category().message(errno))};
}

Fd::~Fd() {
  if (number_ >= 0) close(number_);
}

Pipe Pipe::make() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to("make a pipe");
  Pipe pipe{Fd{ends[0]}, Fd{ends[1]}};
  // So that the sandbox's user can open it again, as /dev/stdout for one.
  if (fchmod(ends[0], 0666) != 0) fail_to("share a pipe");
  return pipe;
}

Fd open_file(const std::filesystem::path& path, int flags) {
  Fd file{open(path.c_str(), flags | O_CLOEXEC, 0644)};
  if (!file) fail_to("open " + path.string());
  return file;
}

void write_all(const Fd& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_to("write a file");
    if (written > 0) bytes.remove_prefix(written);
  }
}

std::string read_all(const Fd& file) {
  std::string content;
  std::array<char, 64 * kKiB> block;
  for (;;) {
    const ssize_t size =
        pread(file.get(), block.data(), block.size(), static_cast<off_t>(content.size()));
    if (size < 0 && errno != EINTR) fail_to("read a file");
    if (size == 0) return content;
    if (size > 0) content.append(block.data(), size);
  }
}

Fd memory_file() {
  Fd file{memfd_create("judge", MFD_CLOEXEC | MFD_ALLOW_SEALING)};
  if (!file) fail_to("make a file in memory");
  return file;
}

Fd sealed(Fd memory_file) {
  constexpr int kSeals = F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;
  if (fcntl(memory_file.get(), F_ADD_SEALS, kSeals) != 0) fail_to("seal a file");
  lseek(memory_file.get(), 0, SEEK_SET);
  return memory_file;
}

Fd sealed_file(std::string_view content) {
  Fd file = memory_file();
  write_all(file, content);
  return sealed(std::move(file));
}

}  // namespace odeon::judge
