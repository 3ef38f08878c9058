// Reads through ogr2ogr, which gives each feature as a line of GeoJSON in degrees.

#include <fmt/format.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <cmath>
#include <map>

#include "actors/parking/import/gdal_program.h"
#include "actors/parking/import/table.h"
#include "actors/service/csv.h"
#include "config/text.h"

namespace odeon::parking {
namespace {

namespace json = boost::json;

// The middle of a geometry: that of its lines and edges, each by its length, or else of its points.
class Middle {
 public:
  void add_geometry(const json::value& geometry) {
    if (!geometry.is_object()) return;
    if (const auto* parts = geometry.get_object().if_contains("geometries")) {
      for (const json::value& part : parts->as_array()) add_geometry(part);
    } else if (const auto* coordinates = geometry.get_object().if_contains("coordinates")) {
      add(*coordinates, /*joined=*/geometry.at("type") != "MultiPoint");
    }
  }

  std::optional<Place> place() const {
    const Mean& mean = edges_.weight > 0 ? edges_ : points_;
    if (mean.weight == 0) return std::nullopt;
    const auto rounded = [](double degrees) { return std::round(degrees * 1e7) / 1e7; };
    const Place middle{first_.lat + mean.lat / mean.weight, first_.lon + mean.lon / mean.weight};
    return Place{rounded(middle.lat),
                 rounded(is_on_earth(first_) ? std::remainder(middle.lon, 360) : middle.lon)};
  }

 private:
  struct Mean {
    void add(Place offset, double by) {
      lat += offset.lat * by;
      lon += offset.lon * by;
      weight += by;
    }

    double lat = 0;
    double lon = 0;
    double weight = 0;
  };

  // If `coordinates` is one point, returns its offset from the first, the short way round.
  std::optional<Place> add(const json::value& coordinates, bool joined) {
    const json::array* list = coordinates.if_array();
    if (list == nullptr || list->empty()) return std::nullopt;
    if (list->front().is_number()) {
      const Place point{list->at(1).to_number<double>(), list->at(0).to_number<double>()};
      if (points_.weight == 0) first_ = point;
      const Place offset{point.lat - first_.lat, std::remainder(point.lon - first_.lon, 360)};
      points_.add(offset, 1);
      return offset;
    }
    std::optional<Place> from;
    for (const json::value& part : *list) {
      const auto to = add(part, joined);
      if (joined && from && to) {
        const double squeeze = std::cos(first_.lat * M_PI / 180);
        edges_.add({(from->lat + to->lat) / 2, (from->lon + to->lon) / 2},
                   std::hypot(to->lat - from->lat, (to->lon - from->lon) * squeeze));
      }
      from = to;
    }
    return std::nullopt;
  }

  Place first_;
  Mean points_;
  Mean edges_;
};

std::string text_of(const json::value& value) {
  if (value.is_string()) return std::string{value.get_string()};
  if (value.is_double()) return fmt::format("{}", value.get_double());
  return value.is_null() ? "" : json::serialize(value);
}

// The first row names the columns.
std::vector<TableRow> rows_of(const std::string& features) {
  std::vector<TableRow> rows(1);
  std::map<std::string, size_t, std::less<>> columns;
  for (const std::string& line : split(features, '\n')) {
    json::error_code error;
    json::value feature = json::parse(line, error);
    if (error) {
      throw std::runtime_error{fmt::format(
          "feature {} cannot be read; if its text is not UTF-8, give --encoding", rows.size())};
    }
    TableRow row{rows.size()};
    json::object& properties = feature.at("properties").as_object();
    if (const auto* id = feature.as_object().if_contains("id")) properties.emplace("id", *id);
    for (const auto& [name, value] : properties) {
      const auto [column, is_new] = columns.emplace(name, columns.size());
      if (is_new) rows.front().cells.emplace_back(name);
      row.cells.resize(columns.size());
      row.cells[column->second] = text_of(value);
    }
    Middle middle;
    middle.add_geometry(feature.at("geometry"));
    row.place = middle.place();
    rows.push_back(std::move(row));
  }
  return rows;
}

std::vector<std::string> conversion(const std::string& source, const std::string& crs) {
  std::vector<std::string> command{"ogr2ogr",           "-f",   "GeoJSONSeq",
                                   "/vsistdout/",       source, "-nlt",
                                   "CONVERT_TO_LINEAR", "-dim", "XY"};
  if (!crs.empty()) command.insert(command.end(), {"-s_srs", crs, "-t_srs", "EPSG:4326"});
  return command;
}

std::runtime_error unreadable(const ProgramOutput& output) {
  return std::runtime_error{
      output.first_error.empty()
          ? "GDAL cannot read it: it is not whole, or not CSV, GeoJSON, Excel or a shapefile"
          : "GDAL cannot read it: " + output.first_error};
}

// ogrinfo lists them as "1: NAME" or "1: NAME (GEOMETRY)".
void check_has_one_layer(const std::string& source) {
  const ProgramOutput output = run_gdal({"ogrinfo", "-ro", "-q", "-nogeomtype", source});
  if (!output.succeeded) throw unreadable(output);
  std::vector<std::string> layers = split(output.text, '\n');
  if (layers.size() <= 1) return;
  for (std::string& layer : layers) layer.erase(0, layer.find(' ') + 1);
  throw std::runtime_error{fmt::format("it has the sheets or layers \"{}\": name one with --layer",
                                       fmt::join(layers, "\", \""))};
}

}  // namespace

Table read_with_gdal(const std::filesystem::path& file, const Reading& reading) {
  const std::string extension = lower_ascii(file.extension().string());
  const bool is_sheet = extension == ".xlsx" || extension == ".xls" || extension == ".ods";
  // No absolute path can be taken for an option or a URL.
  const std::string source = (extension == ".zip" ? "/vsizip/" : "") + absolute(file).string();
  std::vector<std::string> command = conversion(source, is_sheet ? "" : reading.crs);
  reading.layer.empty() ? check_has_one_layer(source) : command.push_back(reading.layer);
  if (!reading.encoding.empty()) {
    command.insert(command.end(), {"--config", "SHAPE_ENCODING", reading.encoding});
  }
  for (const std::string driver : {"OGR_XLSX", "OGR_XLS", "OGR_ODS"}) {
    command.insert(command.end(), {"--config", driver + "_HEADERS", "DISABLE", "--config",
                                   driver + "_FIELD_TYPES", "STRING"});
  }
  const ProgramOutput output = run_gdal(std::move(command));
  if (!output.succeeded) throw unreadable(output);

  Table table{rows_of(output.text), is_sheet};
  // GDAL goes on after a geometry that it cannot read, and that feature is reported by itself.
  const auto placed = std::count_if(table.rows.begin() + 1, table.rows.end(),
                                    [](const TableRow& row) { return row.place.has_value(); });
  const bool is_explained = placed > 0 && placed + 1 < std::ssize(table.rows);
  if (!output.first_error.empty() && !is_explained) throw unreadable(output);
  if (is_sheet) table.rows.erase(table.rows.begin());
  return table;
}

std::vector<std::optional<Place>> locate(const std::vector<std::string>& geometries,
                                         const std::string& crs) {
  std::vector<std::optional<Place>> places(geometries.size());
  if (geometries.empty()) return places;
  CsvWriter csv;
  csv.add_row({"index", "WKT"});
  for (size_t at = 0; at < geometries.size(); ++at)
    csv.add_row({std::to_string(at), geometries[at]});

  std::vector<std::string> command = conversion("CSV:/dev/stdin", crs);
  command.insert(command.end(), {"-skipfailures", "-oo", "KEEP_GEOM_COLUMNS=NO"});
  const ProgramOutput output = run_gdal(std::move(command), std::move(csv).into_response("").body);
  if (!output.succeeded) throw unreadable(output);
  for (const TableRow& row : rows_of(output.text)) {
    if (row.place) places.at(std::stoul(row.cells.at(0))) = row.place;
  }
  return places;
}

}  // namespace odeon::parking
