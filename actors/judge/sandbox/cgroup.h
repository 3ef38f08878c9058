// The control groups that limit and measure sandboxes, under cgroup v1 or v2. Each is a child of
// the group that this process is in. All of it throws Fault.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <mutex>
#include <vector>

#include "actors/judge/sandbox/fd.h"

namespace odeon::judge {

// Where groups are made. Safe from any thread.
class Cgroups {
 public:
  // Also removes the empty groups that a process which was killed has left.
  Cgroups();
  ~Cgroups();

 private:
  friend class Cgroup;
  using Path = std::filesystem::path;

  // A group cannot be removed until the kernel is done with its processes, which no verdict need
  // wait for. Returns whether any is left.
  bool remove_later(std::vector<Path> folders);

  bool is_v2_ = false;
  Path memory_;  // Under v2 the three are the same.
  Path pids_;
  Path cpu_;
  std::mutex mutex_;
  std::vector<Path> dying_;
};

class Cgroup {
 public:
  Cgroup(Cgroups& parent, size_t memory_bytes, size_t processes);
  Cgroup(const Cgroup&) = delete;
  Cgroup& operator=(const Cgroup&) = delete;
  ~Cgroup();

  // A new process joins the group by writing "0" to each.
  std::vector<Fd> doors() const;

  std::chrono::nanoseconds cpu_time() const;
  // The longest that any of its living threads has waited for a core.
  std::chrono::nanoseconds starved_time() const;
  size_t peak_bytes() const;
  bool ran_out_of_memory() const;
  void kill_all() const;

 private:
  std::vector<std::filesystem::path> folders() const;
  void limit(size_t memory_bytes, size_t processes) const;

  Cgroups& parent_;
  std::filesystem::path memory_;
  std::filesystem::path pids_;
  std::filesystem::path cpu_;
};

}  // namespace odeon::judge
