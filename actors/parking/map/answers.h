// Joins what several cells have found into one response.
//
// A lot that is on its way from one cell to another may be found in both. It is given once.
#pragma once

#include <span>

#include "actors/parking/map.pb.h"
#include "actors/service/response.h"

namespace odeon::parking {

// Shares out `limit` as evenly as it can, giving none more than it wants. So a map of a whole
// country shows its small towns too.
std::vector<uint32_t> fair_shares(const std::vector<uint32_t>& wants, uint32_t limit);

// `{items, total}`, with up to `limit` items. `others` are lots in cells that were not asked.
Response lots_in_box(std::span<const Found> parts, uint64_t others, uint32_t limit);

// The nearest lots so far.
class Shortlist {
 public:
  explicit Shortlist(uint32_t limit) : limit_{limit} {}

  void add(std::span<const Found> parts);
  // No lot that is further than this can get on the list.
  double reach_meters() const;
  // `{items}`.
  Response response() const;

 private:
  struct Entry {
    double meters;
    uint64_t id_hash;
    std::string text;
  };

  uint32_t limit_;
  std::vector<Entry> entries_;
};

}  // namespace odeon::parking
