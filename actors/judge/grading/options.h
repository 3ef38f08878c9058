// The settings of judging that a server and a command share. docs/judge.md says what each means.
#pragma once

#include <string>

#include "config/units.h"

namespace odeon::judge {

struct GradingOptions {
  Duration compile_time = std::chrono::seconds{10};
  std::string languages_file;
  std::string toolkits;
};

}  // namespace odeon::judge
