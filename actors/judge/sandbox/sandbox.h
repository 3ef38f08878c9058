// One program in bubblewrap, under a seccomp filter and a cgroup.
//
// It sees /usr, the paths that it is shown and its files in /in, all read-only, and a small empty
// /tmp. It has no network and no privileges. It dies with its Sandbox, or with the thread that
// started it. A Supervisor enforces its time.
#pragma once

#include <atomic>
#include <optional>

#include "actors/judge/sandbox/cgroup.h"
#include "config/units.h"

namespace odeon::judge {

// What the sandboxes of one process share. Safe from any thread. Making it throws Fault if there
// are no cgroups to use.
class Jail {
 public:
  Jail();

  // Whose sandboxes are, if that is not this process's user.
  static std::optional<uid_t> user();

  // From now on, supervising throws Fault.
  void close() { is_closed_ = true; }
  bool is_closed() const { return is_closed_; }

 private:
  friend class Sandbox;

  Cgroups cgroups_;
  std::string filter_;
  std::atomic<bool> is_closed_ = false;
};

struct Plan {
  struct File {
    std::string name;
    std::string_view content;
  };

  struct Mount {
    std::string outside;
    std::string inside;
    bool is_writable = false;
  };

  std::vector<std::string> command;
  std::vector<File> files;
  std::vector<Mount> mounts;  // One that does not exist is left out.
  size_t memory_bytes = 256 * kMiB;
  size_t stack_bytes = 8 * kMiB;
  size_t scratch_bytes = 16 * kMiB;
  size_t processes = 64;  // Threads count too.
};

struct Exit {
  enum class Cause { kOwn, kCpuTime, kWallTime, kMemory, kOutput, kStopped };

  bool is_clean() const { return cause == Cause::kOwn && status == 0; }

  Cause cause = Cause::kOwn;
  int status = 0;  // As a shell gives it: 128 + N for signal N.
};

class Sandbox {
 public:
  // `descriptors` become its 0, 1, 2 and so on. Throws Fault.
  Sandbox(Jail& jail, const Plan& plan, std::vector<int> descriptors);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  // Does nothing once it has ended.
  void stop(Exit::Cause cause = Exit::Cause::kStopped);
  const std::optional<Exit>& exit() const { return exit_; }

  Duration cpu_time() const { return std::chrono::floor<Duration>(cgroup_.cpu_time()); }
  const Cgroup& cgroup() const { return cgroup_; }

  // For the supervisor

  // Becomes readable when it is time for collect().
  const Fd& end_signal() const { return process_; }
  // False if it is bubblewrap that failed, and not the program.
  bool collect();
  // It ended by itself, but only after passing a limit.
  void overrule(Exit::Cause cause) {
    if (exit_ && exit_->cause == Exit::Cause::kOwn) exit_->cause = cause;
  }

 private:
  void reap();

  Cgroup cgroup_;
  Fd status_;
  pid_t pid_ = 0;
  Fd process_;
  std::optional<Exit> exit_;
};

}  // namespace odeon::judge
