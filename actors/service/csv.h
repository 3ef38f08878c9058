// Writes CSV, as in RFC 4180, that is safe to open in a spreadsheet.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "actors/service/response.h"

namespace odeon {

class CsvWriter {
 public:
  // A cell that a spreadsheet would run as a formula gets an apostrophe in front, and stays text.
  void add_row(const std::vector<std::string>& cells);

  // A download of that name, which must be an id (see check_id) with its extension.
  Response into_response(std::string_view file_name) &&;

 private:
  // Without the byte order mark, Excel does not read a file as UTF-8.
  std::string text_ = "\xEF\xBB\xBF";
};

}  // namespace odeon
