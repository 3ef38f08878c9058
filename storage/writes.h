// An ordered list of changes to keys, in one string.
//
// Turns produce it, a log entry holds it, and the store applies it atomically. Joining two lists
// is joining their bytes. The encoding is part of the data format: an operation byte, then the
// key and the value, each after its length as a varint.
#pragma once

#include <string>
#include <string_view>

#include "storage/keys.h"

namespace odeon::storage {

struct Write {
  enum class Operation : char { kPut = 1, kErase = 2, kEraseRange = 3 };

  Operation operation;
  std::string_view key;
  std::string_view value;  // For a range, its end.
};

// Decodes the first write in `bytes`, and moves past it. Throws if it is malformed.
Write take_write(std::string_view& bytes);

class Writes {
 public:
  Writes() = default;
  explicit Writes(std::string bytes) : bytes_{std::move(bytes)} {}

  void put(std::string_view key, std::string_view value);
  void erase(std::string_view key);
  void erase(const Range& range);
  void append(std::string_view encoded) { bytes_ += encoded; }
  void append(Writes&& more);
  // Goes back to when size() was `size`.
  void truncate(size_t size) { bytes_.resize(size); }

  bool empty() const { return bytes_.empty(); }
  size_t size() const { return bytes_.size(); }
  const std::string& bytes() const& { return bytes_; }
  std::string bytes() && { return std::move(bytes_); }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::string_view rest = bytes_; !rest.empty();) visit(take_write(rest));
  }

 private:
  void add(const Write& write);

  std::string bytes_;
};

}  // namespace odeon::storage
