#pragma once

#include <string>
#include <string_view>

namespace odeon::judge {

// For searching. The text must be valid UTF-8.
std::string fold_case(std::string_view text);

// Any bytes as valid UTF-8: at most `most` of them, and a mark if there were more.
std::string excerpt(std::string_view bytes, size_t most);

}  // namespace odeon::judge
