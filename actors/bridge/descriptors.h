#pragma once

#include <sys/resource.h>

#include <algorithm>
#include <cstddef>

namespace odeon::bridge {

// Raises the descriptor limit as far as it goes, and leaves some for the database and the cluster.
inline size_t connections_allowed() {
  constexpr rlim_t kReserved = 768;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  return limit.rlim_cur - std::min(kReserved, limit.rlim_cur / 2);
}

}  // namespace odeon::bridge
