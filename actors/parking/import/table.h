// A file of lots as cells of text, whatever its format. Failures throw std::runtime_error.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "actors/parking/map/geometry.h"

namespace odeon::parking {

struct TableRow {
  size_t number = 0;  // As a spreadsheet or a map program shows it.
  std::vector<std::string> cells;
  std::optional<Place> place;  // Of its own geometry.
};

struct Table {
  std::vector<TableRow> rows;
  // In a sheet, the names of the columns may be in any of the first rows. Otherwise they are the
  // first row, and each of the others is a feature.
  bool is_sheet = true;
};

// Each is empty unless it was given.
struct Reading {
  std::string encoding;
  std::string layer;
  std::string crs;
};

// Comma-, semicolon- or tab-separated text. GDAL takes the separator from the first line and drops
// empty lines, so it cannot read a sheet that has a title, or say which row is at fault.
Table read_delimited(const std::filesystem::path& file, const std::string& encoding);

// Any other format, through ogr2ogr.
Table read_with_gdal(const std::filesystem::path& file, const Reading& reading);

// The middle of each geometry, given as WKT or GeoJSON in `crs`. None for one that is unreadable.
std::vector<std::optional<Place>> locate(const std::vector<std::string>& geometries,
                                         const std::string& crs);

}  // namespace odeon::parking
