#include "actors/parking/import/gdal_program.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <memory>
#include <system_error>

#include "config/text.h"

namespace odeon::parking {
namespace {

// A file with no name. Unlike a pipe, it never makes its writer wait.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view content = "") : file_{std::tmpfile(), std::fclose} {
    if (!file_ || std::fwrite(content.data(), 1, content.size(), file_.get()) != content.size() ||
        std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      throw std::system_error{errno, std::generic_category(), "a temporary file cannot be made"};
    }
  }

  int descriptor() const { return fileno(file_.get()); }

  std::string content() const {
    std::string text;
    std::array<char, 65536> block;
    ssize_t size = 0;
    while ((size = pread(descriptor(), block.data(), block.size(), std::ssize(text))) > 0) {
      text.append(block.data(), size);
    }
    return text;
  }

 private:
  std::unique_ptr<FILE, int (*)(FILE*)> file_;
};

}  // namespace

ProgramOutput run_gdal(std::vector<std::string> command, std::string_view input) {
  // A file in this format may name any other file, or a URL, to be read in its place.
  command.insert(command.end(), {"--config", "OGR_SKIP", "OGR_VRT"});
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  const std::array<ScratchFile, 3> streams{ScratchFile{input.empty() ? "\n" : input}, ScratchFile{},
                                           ScratchFile{}};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; number < 3; ++number) {
    posix_spawn_file_actions_adddup2(&actions, streams[number].descriptor(), number);
  }
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error{
        error, std::generic_category(),
        fmt::format("this needs GDAL's {} (on Debian, the package gdal-bin)", command[0])};
  }
  int status = 0;
  waitpid(child, &status, 0);

  ProgramOutput output{streams[STDOUT_FILENO].content(), {}, status == 0};
  for (const std::string& line : split(streams[STDERR_FILENO].content(), '\n')) {
    if (output.first_error.empty() && line.starts_with("ERROR")) output.first_error = line;
  }
  return output;
}

}  // namespace odeon::parking
