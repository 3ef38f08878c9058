// A command line is words between spaces. Double quotes keep spaces in a word, and inside them a
// backslash keeps a quote or a backslash.
#pragma once

#include <string>
#include <vector>

#include "runtime/result.h"

namespace odeon::console {

using Words = std::vector<std::string>;

Result<Words> split_words(std::string_view line);
// A line that splits into these.
std::string join_words(const Words& words);

}  // namespace odeon::console
