// A list of people, as a teacher or a club keeps it in a spreadsheet.
//
// The header names a column for the id (or else the e-mail address), one for the name (or one each
// for the first and the last), or both. Where there is only one, it serves as both.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/result.h"

namespace odeon {

struct Person {
  std::string user;
  std::string name;
};

// Of CSV. No two have the same id. A refusal names the row at fault.
Result<std::vector<Person>> read_roster(std::string_view text);

}  // namespace odeon
