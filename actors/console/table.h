#pragma once

#include <string>
#include <vector>

namespace odeon::console {

// Lays out JSON objects, which all have the same members, under a heading. It is safe to print.
std::string format_table(const std::vector<std::string>& rows);

}  // namespace odeon::console
