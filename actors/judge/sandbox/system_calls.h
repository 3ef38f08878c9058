// The system calls that a sandbox may make.
#pragma once

#include <string>

namespace odeon::judge {

// A seccomp program. A call that is not on its list fails with ENOSYS, because runtimes probe for
// what they can do without. A call by a foreign ABI kills the process.
std::string system_call_filter();

}  // namespace odeon::judge
