// A package's statement as Markdown, with TeX between dollar signs.
#pragma once

#include "actors/judge/packages/package.h"

namespace odeon::judge {

struct PackagedStatement {
  std::string title;  // From \problemname, if there is one.
  std::string markdown;
  std::map<std::string, std::string_view> images;  // Those that it mentions, by name.
};

// English is preferred. LaTeX is converted by pandoc. Throws std::runtime_error.
PackagedStatement read_statement(const Package& package);

}  // namespace odeon::judge
