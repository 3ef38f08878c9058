#pragma once

#include <functional>

#include "actors/console/output.h"
#include "actors/console/words.h"

namespace odeon::console {

// One use of a command.
struct Order {
  // The argument at that place as a number from 1 to `most`, or `otherwise` if it is left out.
  Result<uint64_t> number(size_t place, uint64_t otherwise, uint64_t most) const;

  Words arguments;
  std::string user;
  std::string key;  // The same for a retry. It may be empty.
};

struct Command {
  enum class Audit { kNo, kYes };

  // Its name, in lower case, and then its arguments: "log level LEVEL", "hot [COUNT]". One with a
  // = in it stands for any number.
  std::string usage;
  std::string meaning;
  Audit audit = Audit::kNo;
  // It may block.
  std::function<Result<Output>(const Order&)> run;
};

}  // namespace odeon::console
