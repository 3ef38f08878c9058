#include "actors/parking/map/atlas.h"

#include <algorithm>

namespace odeon::parking {
namespace {

constexpr char kCells = 'c';  // By cell: CellSize.
constexpr size_t kBytesPerCell = 112;

}  // namespace

void Atlas::activate(Turn& turn) {
  turn.scan<CellSize>(Rows::in(kCells), [&](const CellSize& size) {
    take(size);
    return true;
  });
}

size_t Atlas::derived_bytes() const { return cells_.size() * kBytesPerCell; }

void Atlas::take(const CellSize& size) {
  cells_.insert_or_assign(size.cell(), Entry{Outline{size.cell()}, size.lots()});
}

void Atlas::on(Turn& turn, const CellSize& size) {
  const std::string key = row(kCells, size.cell());
  if (size.lots() == 0) {
    turn.erase(key);
    cells_.erase(size.cell());
  } else {
    turn.put(key, size);
    take(size);
  }
}

Result<FoundCells> Atlas::on(Turn& /*turn*/, const FindInBox& request) {
  const Area area = area_of(request.box());
  FoundCells found;
  for (const auto& [cell, entry] : cells_) {
    if (!area.meets(entry.outline.area)) continue;
    FoundCell& one = *found.add_items();
    one.set_cell(cell);
    one.set_lots(entry.lots);
    one.set_wholly_inside(area.contains(entry.outline.area));
  }
  return found;
}

Result<FoundCells> Atlas::on(Turn& /*turn*/, const FindNearest& request) {
  std::vector<std::pair<double, CellId>> near;
  for (const auto& [cell, entry] : cells_) {
    const double meters = entry.outline.least_meters_from(place_of(request));
    if (meters <= request.within_meters()) near.emplace_back(meters, cell);
  }
  std::sort(near.begin(), near.end());
  FoundCells found;
  for (const auto& [meters, cell] : near) {
    FoundCell& one = *found.add_items();
    one.set_cell(cell);
    one.set_meters(meters);
  }
  return found;
}

}  // namespace odeon::parking
