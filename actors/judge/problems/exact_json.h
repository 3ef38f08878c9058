#pragma once

#include <boost/json/value.hpp>

#include "runtime/result.h"

namespace odeon::judge {

// Boost's own parser may miss the nearest double by a bit, which would change a test. This one
// does not. The value has memory of its own, which it frees all at once.
Result<boost::json::value> parse_exactly(std::string_view text);

}  // namespace odeon::judge
