#pragma once

#include <string>
#include <vector>

namespace odeon::parking {

struct ProgramOutput {
  std::string text;
  std::string first_error;  // GDAL may report one and still exit with 0. Empty if there is none.
  bool succeeded = false;
};

// Runs one of GDAL's programs, with no shell. Throws std::runtime_error if it cannot be started.
ProgramOutput run_gdal(std::vector<std::string> command, std::string_view input = {});

}  // namespace odeon::parking
