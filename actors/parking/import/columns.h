// Works out which column of a table is which.
#pragma once

#include <map>

#include "actors/parking/import/table.h"

namespace odeon::parking {

using Flags = std::map<std::string, std::string>;

// With neither `lat` and `lon` nor `point`, each row has a geometry of its own.
struct Columns {
  size_t header = 0;  // The index of the row that names them.
  std::optional<size_t> id, name, capacity, lat, lon, point;
};

// By the flags that name them, or else by their usual names. If a needed one is not found, throws
// std::runtime_error with the columns that there are and the flags to give.
Columns find_columns(const Table& table, const Flags& flags);

}  // namespace odeon::parking
