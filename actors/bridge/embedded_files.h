#pragma once

#include <string_view>
#include <vector>

namespace odeon::bridge {

struct EmbeddedFile {
  std::string_view name;
  std::string_view hash;
  std::string_view content;
};

// The built pages. The build writes the definition.
std::vector<EmbeddedFile> embedded_files();

}  // namespace odeon::bridge
