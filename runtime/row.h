// The keys of an entity's rows. A key is a letter for its table, then numbers and text, and rows
// sort by those parts in turn. Text sorts rightly only as the last part.
#pragma once

#include <string>
#include <string_view>

#include "storage/keys.h"

namespace odeon {

inline void append_part(std::string& key, uint64_t number) { storage::append_number(key, number); }
inline void append_part(std::string& key, std::string_view text) { key += text; }

template <typename... Parts>
std::string row(char table, const Parts&... parts) {
  std::string key{table};
  (append_part(key, parts), ...);
  return key;
}

// Some rows of one table, in some order: Rows::in(table).after(key).descending().
class Rows {
 public:
  // The rows whose keys start with these parts.
  template <typename... Parts>
  static Rows in(char table, const Parts&... parts) {
    return Rows{storage::prefixed(row(table, parts...))};
  }

  Rows from(std::string key) && {
    if (key > range.begin) range.begin = std::move(key);
    return std::move(*this);
  }

  Rows after(const std::string& key) && { return std::move(*this).from(key + '\0'); }

  Rows before(std::string key) && {
    if (key < range.end) range.end = std::move(key);
    return std::move(*this);
  }

  Rows descending(bool so = true) && {
    is_descending = so;
    return std::move(*this);
  }

  storage::Range range;
  bool is_descending = false;
};

}  // namespace odeon
