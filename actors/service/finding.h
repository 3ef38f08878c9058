// One line of `odeon doctor`: something that a node needs of its machine, and whether it has it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace odeon {

struct Finding {
  enum class Grade {
    kSound,
    kDoubtful,  // The node runs, with less than it could have.
    kFaulty,    // The node, or a service of it, does not run.
  };

  Grade grade = Grade::kSound;
  std::string subject;  // A word, as in "sandbox".
  std::string fact;
  std::string remedy;  // Unless it is sound.
};

// The node that would run here.
struct Site {
  std::filesystem::path data_directory;
  // "data", "edge" or "judge".
  std::function<bool(std::string_view role)> has_role;
};

}  // namespace odeon
