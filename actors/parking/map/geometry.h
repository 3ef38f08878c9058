// Places, boxes and cells on a round Earth. Only geometry.cpp knows the S2 library.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace odeon::parking {

// More than any two places are apart.
constexpr double kAnyDistance = 21'000'000;

// In degrees.
struct Place {
  double lat = 0;
  double lon = 0;
};

template <typename Located>
Place place_of(const Located& located) {
  return {located.lat(), located.lon()};
}

bool is_on_earth(Place place);
// Along a great circle.
double meters_between(Place a, Place b);

// In degrees, edges included. With `west` above `east` it crosses the 180th meridian.
struct Area {
  // The one or two areas that make it up, neither of which crosses.
  std::vector<Area> pieces() const;
  bool meets(const Area& other) const;
  bool contains(const Area& other) const;

  double west = 0;
  double south = 0;
  double east = 0;
  double north = 0;
};

template <typename Bounded>
Area area_of(const Bounded& box) {
  return {box.west(), box.south(), box.east(), box.north()};
}

// Holds every place that is within `meters` of `centre`.
Area area_around(Place centre, double meters);

// An S2 cell of one level, some 70 km across.
using CellId = uint64_t;

CellId cell_of(Place place);
// The id of its entity.
std::string name_of(CellId cell);

// Every cell that may have a place of `area`. None if those would be more than a handful.
std::optional<std::vector<CellId>> few_cells_over(const Area& area);

// Two shapes that each hold all of a cell.
struct Outline {
  explicit Outline(CellId cell);

  double least_meters_from(Place place) const;

  Area area;
  Place centre;
  double radius_meters;
};

}  // namespace odeon::parking
