// The lots that a file lists. Failures of the whole file throw std::runtime_error.
#pragma once

#include "actors/parking/import/columns.h"

namespace odeon::parking {

struct ListedLot {
  std::string where;  // As in "row 12".
  std::string fault;  // Why it is skipped, if it is.
  std::string id;
  std::string name;
  Place place;
  uint32_t capacity = 0;
};

struct Listing {
  std::string columns;  // Which were used, for a person to check.
  std::vector<ListedLot> lots;
};

// `flags` are those of `odeon lots import`.
Listing read_listing(const std::filesystem::path& file, const Flags& flags);

}  // namespace odeon::parking
