#include "actors/parking/map/geometry.h"

#include <s2/s2cap.h>
#include <s2/s2cell.h>
#include <s2/s2latlng_rect.h>

#include <algorithm>

namespace odeon::parking {
namespace {

// Stored data depends on it. A city is a few cells, so most queries ask just one; Russia is 3,000.
constexpr int kLevel = 7;
constexpr size_t kHandful = 9;
constexpr double kEarthRadiusMeters = 6'371'008.8;
// About 10 cm. Shapes are widened by it, so that no rounding can leave a place outside.
constexpr double kSlackDegrees = 1e-6;

S2LatLng to_s2(Place place) { return S2LatLng::FromDegrees(place.lat, place.lon).Normalized(); }

S2LatLngRect widened(const S2LatLngRect& rect) {
  return rect.Expanded(S2LatLng::FromDegrees(kSlackDegrees, kSlackDegrees));
}

Area from_s2(const S2LatLngRect& exact) {
  const S2LatLngRect rect = widened(exact);
  return {rect.lng_lo().degrees(), rect.lat_lo().degrees(), rect.lng_hi().degrees(),
          rect.lat_hi().degrees()};
}

}  // namespace

bool is_on_earth(Place place) { return std::abs(place.lat) <= 90 && std::abs(place.lon) <= 180; }

double meters_between(Place a, Place b) {
  return to_s2(a).GetDistance(to_s2(b)).radians() * kEarthRadiusMeters;
}

std::vector<Area> Area::pieces() const {
  if (west <= east) return {*this};
  return {{west, south, 180, north}, {-180, south, east, north}};
}

bool Area::meets(const Area& other) const {
  const auto spans = [](const Area& area, double lon) {
    return area.west <= area.east ? area.west <= lon && lon <= area.east
                                  : area.west <= lon || lon <= area.east;
  };
  return south <= other.north && other.south <= north &&
         (spans(*this, other.west) || spans(other, west));
}

bool Area::contains(const Area& other) const {
  if (other.south < south || other.north > north) return false;
  const auto mine = pieces();
  const auto theirs = other.pieces();
  return std::all_of(theirs.begin(), theirs.end(), [&](const Area& piece) {
    return std::any_of(mine.begin(), mine.end(), [&](const Area& own) {
      return own.west <= piece.west && piece.east <= own.east;
    });
  });
}

Area area_around(Place centre, double meters) {
  const S2Cap cap{to_s2(centre).ToPoint(), S1Angle::Radians(meters / kEarthRadiusMeters)};
  return from_s2(cap.GetRectBound());
}

CellId cell_of(Place place) { return S2CellId{to_s2(place)}.parent(kLevel).id(); }

std::string name_of(CellId cell) { return S2CellId{cell}.ToToken(); }

std::optional<std::vector<CellId>> few_cells_over(const Area& area) {
  S2LatLngRect rect = S2LatLngRect::Empty();
  for (const Area& piece : area.pieces()) {
    rect = rect.Union({to_s2({piece.south, piece.west}), to_s2({piece.north, piece.east})});
  }
  rect = widened(rect);
  const S2Cap cap = rect.GetCapBound();
  // The cap's own centre may be a pole, outside the area.
  const S2Cell first{S2CellId{rect.GetCenter()}.parent(kLevel)};
  std::vector<CellId> cells{first.id().id()};
  if (first.Contains(cap.center()) && first.GetBoundaryDistance(cap.center()) > cap.radius()) {
    return cells;
  }

  for (size_t at = 0; at < cells.size(); ++at) {
    std::array<S2CellId, 4> neighbours;
    S2CellId{cells[at]}.GetEdgeNeighbors(neighbours.data());
    for (const S2CellId next : neighbours) {
      if (std::find(cells.begin(), cells.end(), next.id()) != cells.end()) continue;
      if (rect.MayIntersect(S2Cell{next})) cells.push_back(next.id());
    }
    if (cells.size() > kHandful) return std::nullopt;
  }
  return cells;
}

Outline::Outline(CellId cell) {
  const S2Cell shape{S2CellId{cell}};
  const S2Cap cap = shape.GetCapBound();
  const S2LatLng middle{cap.center()};
  area = from_s2(shape.GetRectBound());
  centre = {middle.lat().degrees(), middle.lng().degrees()};
  radius_meters = cap.GetRadius().radians() * kEarthRadiusMeters + 1;
}

double Outline::least_meters_from(Place place) const {
  return std::max(0.0, meters_between(place, centre) - radius_meters);
}

}  // namespace odeon::parking
