#pragma once

#include <stdexcept>

namespace odeon {

// Checks an invariant, in release builds too. Inside a turn a broken one stops the turn; anywhere
// else it stops the node.
inline void ensure(bool holds, const char* invariant) {
  if (!holds) [[unlikely]] {
    throw std::logic_error{invariant};
  }
}

}  // namespace odeon
