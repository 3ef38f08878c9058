#pragma once

#include <fmt/core.h>
#include <unistd.h>

#include "config/units.h"

namespace odeon::backup {

// Says on standard error how far the parts have got: in place on a terminal, and else now and then.
class Progress {
 public:
  explicit Progress(int parts) : parts_{parts} {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (is_terminal_) std::fputs("\r\033[K", stderr);
  }

  void add_bytes(size_t bytes) {
    bytes_ += bytes;
    if (instant_now() < show_at_) return;
    show_at_ = instant_now() + (is_terminal_ ? Duration{100} : Duration{5000});
    fmt::print(stderr, "Part {} of {}, {}{}", done_ + 1, parts_, size(),
               is_terminal_ ? '\r' : '\n');
  }

  void end_part() { ++done_; }
  std::string size() const {
    if (bytes_ < kMiB) return fmt::format("{} KiB", (bytes_ + kKiB - 1) / kKiB);
    return fmt::format("{:.1f} MiB", static_cast<double>(bytes_) / kMiB);
  }

 private:
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  int parts_;
  int done_ = 0;
  size_t bytes_ = 0;
  Instant show_at_;
};

}  // namespace odeon::backup
