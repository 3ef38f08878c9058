#include "actors/parking/import/table.h"
#include "actors/service/delimited.h"

namespace odeon::parking {

Table read_delimited(const std::filesystem::path& file, const std::string& encoding) {
  Table table;
  for (auto& cells : split_delimited(read_text_file(file, encoding))) {
    table.rows.push_back({table.rows.size() + 1, std::move(cells)});
  }
  return table;
}

}  // namespace odeon::parking
