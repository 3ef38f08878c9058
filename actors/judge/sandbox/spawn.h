// Starts a program from a process that is large and has many threads, without copying it.
#pragma once

#include <sys/types.h>

#include <optional>
#include <vector>

#include "actors/judge/sandbox/fd.h"

namespace odeon::judge {

struct Launch {
  std::vector<std::string> command;  // The first word is a full path. There is no environment.
  std::vector<int> descriptors;      // They become 0, 1, 2 and so on. No other is inherited.
  std::vector<Fd> cgroup_doors;
  std::optional<uid_t> user;  // And the group of that number, with no other groups.
  size_t stack_bytes = 0;     // If not 0.
};

// The child has a process group of its own and a lower priority, and dumps no core. Throws Fault.
pid_t spawn(const Launch& launch);

}  // namespace odeon::judge
