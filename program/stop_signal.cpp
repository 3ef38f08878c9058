#include "program/stop_signal.h"

#include <unistd.h>

#include "config/settings.h"

namespace odeon::program {

StopSignal::StopSignal() {
  sigemptyset(&signals_);
  sigaddset(&signals_, SIGHUP);
  sigaddset(&signals_, SIGINT);
  sigaddset(&signals_, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
  // Both then come back as errors of the write that caused them.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool StopSignal::wait(Duration most, const std::function<void()>& reload) {
  const timespec timeout{most.count() / 1000, most.count() % 1000 * 1'000'000};
  const int signal = sigtimedwait(&signals_, nullptr, &timeout);
  if (signal == SIGHUP) reload();
  if (signal < 0 || signal == SIGHUP) return false;
  const std::lock_guard lock{mutex_};
  if (fault_) throw config::Error{*fault_};
  return true;
}

void StopSignal::fail(std::string cause) {
  const std::lock_guard lock{mutex_};
  fault_ = std::move(cause);
  kill(getpid(), SIGTERM);
}

}  // namespace odeon::program
