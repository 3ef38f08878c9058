#pragma once

#include <csignal>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "config/units.h"

namespace odeon::program {

// The word to stop: SIGTERM, SIGINT, or a fault that the node cannot go on with.
// SIGHUP is heard here too, but is the word to read files again.
class StopSignal {
 public:
  // Must come before any thread starts, so that all inherit the mask and only wait() hears.
  StopSignal();

  // Returns whether the word has come. Throws config::Error if it came from fail().
  bool wait(
      Duration most, const std::function<void()>& reload = [] {});
  // Safe from any thread.
  void fail(std::string cause);

 private:
  sigset_t signals_{};
  std::mutex mutex_;
  std::optional<std::string> fault_;
};

}  // namespace odeon::program
