// What a command has to say, and how a terminal shows it.
#pragma once

#include <string>
#include <vector>

#include "actors/service/json_writer.h"

namespace odeon::console {

struct Output {
  enum class Layout {
    kTable,   // A column for each member.
    kRecord,  // A line for each member.
    kJson,
  };

  template <typename Messages>
  static Output table(const Messages& messages) {
    Output output;
    for (const Message& row : messages) output.rows.push_back(to_json(row));
    return output;
  }

  // It has no control character but the line end.
  std::string text() const;

  std::vector<std::string> rows;  // Each a JSON object.
  std::vector<std::string> notes;
  Layout layout = Layout::kTable;
};

}  // namespace odeon::console
