// Tells a name that has come lately from one that has not, in a fixed space. A cache that keeps
// only the former is not flushed by a run of names that each come once.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace odeon {

class Doorkeeper {
 public:
  // Each name takes the place of another, so one is forgotten after about this many.
  explicit Doorkeeper(size_t places) : places_{places} {}

  // Also notes that it has come now.
  bool has_seen(std::string_view name) {
    marks_.resize(places_);
    const uint64_t hash = std::hash<std::string_view>{}(name);
    const auto mark = static_cast<uint16_t>(hash >> 48);
    return std::exchange(marks_[hash % places_], mark) == mark;
  }

 private:
  size_t places_;
  std::vector<uint16_t> marks_;
};

}  // namespace odeon
