// Which cells have lots, and how many. A query over a wide area starts here, and so asks no empty
// cell. It changes only when a lot is made or moved, and queries within a city do not need it.
#pragma once

#include <map>

#include "actors/parking/map.pb.h"
#include "actors/parking/map/geometry.h"
#include "runtime/entity.h"

namespace odeon::parking {

class Atlas : public Entity<Nothing> {
 public:
  static constexpr std::string_view kKind = "atlas";
  static constexpr std::string_view kOnly = "earth";
  using Commands = CommandList<CellSize, FindInBox, FindNearest>;

  void activate(Turn& turn) override;
  size_t derived_bytes() const override;

  void on(Turn& turn, const CellSize& size);
  Result<FoundCells> on(Turn& turn, const FindInBox& request);
  // All that are within the distance, nearest first.
  Result<FoundCells> on(Turn& turn, const FindNearest& request);

 private:
  struct Entry {
    Outline outline;
    uint32_t lots = 0;
  };

  void take(const CellSize& size);

  std::map<CellId, Entry> cells_;
};

}  // namespace odeon::parking
