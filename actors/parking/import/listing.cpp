#include "actors/parking/import/listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "actors/parking/import/numbers.h"
#include "actors/parking/limits.h"
#include "actors/service/api.h"
#include "actors/service/secrets.h"
#include "actors/service/unicode.h"
#include "config/text.h"

namespace odeon::parking {
namespace {

constexpr size_t kDerivedIdBytes = 8;

std::string flag(const Flags& flags, const std::string& name) {
  return flags.contains(name) ? flags.at(name) : "";
}

std::string cell(const TableRow& row, std::optional<size_t> column) {
  return column && *column < row.cells.size() ? tidy(row.cells[*column]) : "";
}

// The cells up to the last that holds anything.
size_t width(const TableRow& row) {
  size_t count = row.cells.size();
  while (count > 0 && tidy(row.cells[count - 1]).empty()) --count;
  return count;
}

// The text of the cells that give the row's position, if cells do.
std::string written_position(const TableRow& row, const Columns& columns) {
  return tidy(cell(row, columns.lat) + " " + cell(row, columns.lon) + cell(row, columns.point));
}

void find_places(Table& table, const Columns& columns, const std::string& crs) {
  if (!columns.lat && !columns.point) return;
  std::vector<std::string> geometries;
  std::vector<TableRow*> waiting;
  for (size_t at = columns.header + 1; at < table.rows.size(); ++at) {
    TableRow& row = table.rows[at];
    std::string point = cell(row, columns.point);
    const auto lat = read_coordinate(cell(row, columns.lat));
    const auto lon = read_coordinate(cell(row, columns.lon));
    row.place = lat && lon ? Place{*lat, *lon} : read_point(point);
    if (row.place ? crs.empty() : point.empty()) continue;
    geometries.push_back(row.place ? fmt::format("POINT ({} {})", row.place->lon, row.place->lat)
                                   : std::move(point));
    waiting.push_back(&row);
  }
  const auto places = locate(geometries, crs);
  for (size_t at = 0; at < places.size(); ++at) waiting[at]->place = places[at];
}

std::string position_fault(const TableRow& row, const Columns& columns) {
  if (!row.place) {
    const std::string written = written_position(row, columns);
    if (written.empty()) return "it has no position";
    return fmt::format("the position \"{:.60}\" cannot be read", written);
  }
  if (row.place->lat == 0 && row.place->lon == 0) return "its position is 0, 0";
  if (is_on_earth(*row.place)) return {};
  return fmt::format("{}, {} is no latitude and longitude; if it is projected, give --crs",
                     row.place->lat, row.place->lon);
}

// The same in every run, so that a file can be imported again.
std::string derived_id(std::string_view text) {
  return to_hex(keyed_hash("lot", text).substr(0, kDerivedIdBytes));
}

// Fills in `lot`, and returns its fault.
std::string read_lot(const TableRow& row, const Columns& columns, const std::string& prefix,
                     ListedLot& lot) {
  const std::string written = cell(row, columns.capacity);
  if (written.empty()) return "it has no capacity";
  const auto capacity = read_capacity(written);
  if (!capacity) return fmt::format("the capacity \"{:.60}\" {}", written, capacity.error());
  if (std::string fault = position_fault(row, columns); !fault.empty()) return fault;
  lot.capacity = *capacity;
  lot.place = *row.place;

  lot.name = cell(row, columns.name);
  std::string id = cell(row, columns.id);
  if (id.empty()) {
    id = derived_id(fmt::format("{} {:.5f} {:.5f}", lot.name, lot.place.lat, lot.place.lon));
  }
  if (is_blank(lot.name)) lot.name = id;
  if (count_code_points(lot.name) > kMaxTextLength) {
    return fmt::format("its name is over {} characters", kMaxTextLength);
  }
  lot.id = prefix + (check_id("", prefix + id) ? id : derived_id(id));
  return {};
}

std::string describe(const TableRow& header, const Columns& columns) {
  const auto name = [&](std::optional<size_t> column, std::string_view otherwise = {}) {
    return column ? '"' + cell(header, column) + '"' : std::string{otherwise};
  };
  return fmt::format("id from {}, name from {}, capacity from {}, position from {}",
                     name(columns.id, "the name and position"), name(columns.name),
                     name(columns.capacity),
                     columns.lat ? name(columns.lat) + " and " + name(columns.lon)
                                 : name(columns.point, "the geometry"));
}

}  // namespace

Listing read_listing(const std::filesystem::path& file, const Flags& flags) {
  if (!is_regular_file(file)) throw std::runtime_error{"there is no such file"};
  Reading reading{flag(flags, "--encoding"), flag(flags, "--layer"), flag(flags, "--crs")};
  const std::string extension = lower_ascii(file.extension().string());
  const bool is_text = extension == ".csv" || extension == ".tsv" || extension == ".txt";
  const auto declaration = absolute(file).replace_extension(".prj");
  if (is_text && reading.crs.empty() && exists(declaration)) reading.crs = declaration.string();

  Table table = is_text ? read_delimited(file, reading.encoding) : read_with_gdal(file, reading);
  const Columns columns = find_columns(table, flags);
  find_places(table, columns, reading.crs);

  const TableRow& header = table.rows[columns.header];
  Listing listing{describe(header, columns)};
  std::unordered_map<std::string, std::string> first_with_id;
  for (size_t at = columns.header + 1; at < table.rows.size(); ++at) {
    const TableRow& row = table.rows[at];
    if (table.is_sheet && width(row) == 0) continue;
    ListedLot& lot = listing.lots.emplace_back();
    lot.where = fmt::format("{} {}", table.is_sheet ? "row" : "feature", row.number);
    // A separator that should have been quoted has moved its cells into other columns.
    lot.fault = is_text && width(row) > header.cells.size()
                    ? "it has more cells than there are columns"
                    : read_lot(row, columns, flag(flags, "--prefix"), lot);
    if (!lot.fault.empty()) continue;
    const auto [first, is_new] = first_with_id.emplace(lot.id, lot.where);
    if (!is_new) lot.fault = fmt::format("{} has the same id", first->second);
  }
  return listing;
}

}  // namespace odeon::parking
