// File descriptors, which are all that passes between the judge and a sandbox. The judge never
// opens a path that a submission could have touched.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace odeon::judge {

// The machine failed, and not the submission. Another try may succeed.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws a Fault that gives errno's text.
[[noreturn]] void fail_to(std::string_view what);

class Fd {
 public:
  Fd() = default;
  explicit Fd(int number) : number_{number} {}
  Fd(Fd&& other) noexcept : number_{std::exchange(other.number_, -1)} {}
  Fd& operator=(Fd other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Fd();

  explicit operator bool() const { return number_ >= 0; }
  int get() const { return number_; }

 private:
  int number_ = -1;
};

struct Pipe {
  static Pipe make();

  Fd reader;
  Fd writer;
};

// Is closed on exec, as all of these are.
Fd open_file(const std::filesystem::path& path, int flags);
void write_all(const Fd& file, std::string_view bytes);
// From the start of a file, wherever its position is.
std::string read_all(const Fd& file);

Fd memory_file();
// Rewinds a memory file, and forbids any change to it, by anyone.
Fd sealed(Fd memory_file);
Fd sealed_file(std::string_view content);

}  // namespace odeon::judge
