#include "actors/parking/import/columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "actors/parking/import/numbers.h"
#include "actors/parking/spelling.h"
#include "config/text.h"

namespace odeon::parking {
namespace {

constexpr size_t kMaxRowsAboveHeader = 50;

struct Role {
  const char* flag;
  std::optional<size_t> Columns::*column;
  // The best first. A shapefile cuts its names to ten bytes, so some are here in that form too.
  std::string_view usual_names;
};

constexpr std::array kRoles{
    Role{"--id", &Columns::id,
         "id, lot id, parking id, global id, gid, uid, osm id, object id, code, ref, "
         "идентификатор, ид, код, номер парковки, код парковки"},
    Role{"--name", &Columns::name,
         "name, lot name, parking name, car park name, title, название, наименование, "
         "название парковки, наименование парковки, парковка, имя, назва, наиме, car park, "
         "address, адрес"},
    Role{"--capacity", &Columns::capacity,
         "capacity, car capacity, total spaces, spaces, parking spaces, number of spaces, "
         "total capacity, places, spots, вместимость, количество мест, кол-во мест, число мест, "
         "всего мест, количество парковочных мест, общее количество парковочных мест, "
         "количество машиномест, машиномест, машиноместа, мест, места, емкость, ёмкость, вмест"},
    Role{"--lat", &Columns::lat, "lat, latitude, latitude wgs84, широта, широта в wgs84, широт, y"},
    Role{"--lon", &Columns::lon,
         "lon, lng, long, longitude, longitude wgs84, долгота, долгота в wgs84, долго, x"},
    Role{"--point", &Columns::point,
         "wkt, geometry, geom, the geom, geodata, coordinates, coords, lat lon, lat lng, point, "
         "координаты, геометрия, геоданные, location"},
};

// A unit or a remark in brackets, as in "Capacity (cars)", is no part of a usual name.
std::string key_of(std::string_view name) {
  return bare_word(name.substr(0, name.find_first_of("([")));
}

// The indexes of the cells that have the best name for this role.
std::vector<size_t> matches(const TableRow& header, const Role& role, const Flags& flags) {
  const auto where = [&](const auto& spell, const std::string& name) {
    const std::string wanted = spell(name);
    std::vector<size_t> found;
    for (size_t at = 0; at < header.cells.size() && !wanted.empty(); ++at) {
      if (spell(header.cells[at]) == wanted) found.push_back(at);
    }
    return found;
  };
  if (const auto given = flags.find(role.flag); given != flags.end()) {
    const auto exact = where(tidy, given->second);
    return exact.empty() ? where(bare_word, given->second) : exact;
  }
  for (const std::string& name : split(role.usual_names, ',')) {
    if (auto found = where(key_of, name); !found.empty()) return found;
  }
  return {};
}

// The first of those that fill the most roles or, failing that, the most cells.
size_t find_header(const Table& table, const Flags& flags) {
  const size_t candidates = table.is_sheet ? std::min(table.rows.size(), kMaxRowsAboveHeader) : 1;
  std::vector<std::pair<size_t, size_t>> merits;
  for (size_t at = 0; at < candidates; ++at) {
    const TableRow& row = table.rows[at];
    const auto roles = std::count_if(kRoles.begin(), kRoles.end(), [&](const Role& role) {
      return !matches(row, role, flags).empty();
    });
    const auto filled = std::count_if(row.cells.begin(), row.cells.end(),
                                      [](const std::string& cell) { return !trim(cell).empty(); });
    // A lot may well be called "Парковка", so one match is no sign of a header.
    merits.emplace_back(roles > 1 ? roles : 0, roles > 1 ? 0 : filled);
  }
  return std::max_element(merits.begin(), merits.end()) - merits.begin();
}

std::runtime_error cannot_tell(const TableRow& header, const std::string& problem) {
  std::vector<std::string> names;
  for (const std::string& cell : header.cells) {
    if (std::string name = tidy(cell); !name.empty()) names.push_back(std::move(name));
  }
  return std::runtime_error{
      fmt::format("{}. Its columns are \"{}\"", problem, fmt::join(names, "\", \""))};
}

// Keeps one source of positions: a flag's, the rows' own, two columns, or one.
bool choose_position(Columns& columns, const Table& table, const Flags& flags) {
  const bool by_two = flags.contains("--lat") || flags.contains("--lon");
  const bool by_one = flags.contains("--point");
  if (by_one && by_two) throw std::runtime_error{"give --point, or --lat and --lon, but not both"};
  const bool has_geometry = std::any_of(table.rows.begin(), table.rows.end(),
                                        [](const TableRow& row) { return row.place.has_value(); });
  if (has_geometry && !by_one && !by_two) {
    columns.lat = columns.lon = columns.point = std::nullopt;
    return true;
  }
  if (!by_one && (by_two || (columns.lat && columns.lon))) {
    columns.point.reset();
    return columns.lat && columns.lon;
  }
  columns.lat = columns.lon = std::nullopt;
  return columns.point.has_value();
}

}  // namespace

Columns find_columns(const Table& table, const Flags& flags) {
  if (table.rows.size() < 2) throw std::runtime_error{"it has no rows of lots"};
  Columns columns{find_header(table, flags)};
  const TableRow& header = table.rows[columns.header];
  for (const Role& role : kRoles) {
    const std::vector<size_t> found = matches(header, role, flags);
    if (found.size() > 1) {
      throw cannot_tell(header, fmt::format("more than one column may be meant: rename one, or "
                                            "name one with {}",
                                            role.flag));
    }
    if (found.empty() && flags.contains(role.flag)) {
      throw cannot_tell(header,
                        fmt::format("{} {} names no column", role.flag, flags.at(role.flag)));
    }
    if (!found.empty()) columns.*role.column = found.front();
  }

  std::vector<std::string_view> missing;
  if (!columns.name) missing.emplace_back("--name COL");
  if (!columns.capacity) missing.emplace_back("--capacity COL");
  if (!choose_position(columns, table, flags)) {
    missing.emplace_back("--lat COL --lon COL (or --point COL)");
  }
  if (missing.empty()) return columns;
  throw cannot_tell(
      header, fmt::format("cannot tell which column is which: give {}", fmt::join(missing, " ")));
}

}  // namespace odeon::parking
