#include "actors/parking/map/queries.h"

#include <array>
#include <charconv>

#include "actors/parking/map/answers.h"
#include "actors/parking/map/atlas.h"
#include "actors/parking/map/cell.h"
#include "actors/service/fan_out.h"
#include "config/text.h"

namespace odeon::parking {
namespace {

constexpr Mode kMode = Mode::kReadOrStale;
constexpr uint64_t kMaxLots = 5000;
constexpr uint64_t kDefaultInBox = 500;
constexpr uint64_t kDefaultNearest = 10;
// Far cells are asked in waves, each larger than the last, until none can hold a nearer lot.
constexpr size_t kFirstWave = 4;
constexpr size_t kLargestWave = 256;

std::optional<double> parse_degrees(std::string_view text) {
  text = trim(text);
  double degrees = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), degrees);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return degrees;
}

Result<Box> parse_box(std::string_view text) {
  std::array<double, 4> edges{};
  for (double& edge : edges) {
    const size_t end = &edge == &edges.back() ? text.size() : text.find(',');
    const auto degrees = parse_degrees(text.substr(0, end));
    if (!degrees || end == std::string_view::npos) {
      return invalid("bbox must be four numbers: minLon,minLat,maxLon,maxLat");
    }
    edge = *degrees;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  const auto [west, south, east, north] = edges;
  if (!is_on_earth({south, west}) || !is_on_earth({north, east})) {
    return invalid("bbox must have longitudes from -180 to 180, and latitudes from -90 to 90");
  }
  if (south > north) return invalid("bbox must not have its minLat above its maxLat");
  Box box;
  box.set_west(west);
  box.set_south(south);
  box.set_east(east);
  box.set_north(north);
  return box;
}

Result<Place> parse_place(const Request& request) {
  if (!request.query("lat") && !request.query("lon")) return invalid("give bbox, or lat and lon");
  const auto lat = parse_degrees(request.query("lat").value_or(""));
  const auto lon = parse_degrees(request.query("lon").value_or(""));
  if (!lat || !is_on_earth({*lat, 0})) return invalid("lat must be a number from -90 to 90");
  if (!lon || !is_on_earth({0, *lon})) return invalid("lon must be a number from -180 to 180");
  return Place{*lat, *lon};
}

Task find_in_box(Request& request) {
  const auto asked = co_await request.query_number("limit", 1, kMaxLots);
  const uint32_t limit = asked.value_or(kDefaultInBox);
  FindInBox find;
  *find.mutable_box() = co_await parse_box(*request.query("bbox"));

  FanOut<Found> reads{request};
  uint64_t others = 0;
  if (const auto few = few_cells_over(area_of(find.box()))) {
    find.set_limit(limit);
    for (const CellId cell : *few) reads.add<Cell>(name_of(cell), find, kMode);
  } else {
    // First count, so that each cell is then asked for no more than its share.
    const FoundCells cells = co_await request.read<Atlas>(Atlas::kOnly, find, kMode);
    FanOut<Found> counts{request};
    for (const FoundCell& cell : cells.items()) {
      if (!cell.wholly_inside()) counts.add<Cell>(name_of(cell.cell()), find, kMode);
    }
    const std::vector<Found> counted = co_await counts;
    std::vector<uint32_t> sizes;
    auto next = counted.begin();
    for (const FoundCell& cell : cells.items()) {
      sizes.push_back(cell.wholly_inside() ? cell.lots() : (next++)->total());
    }
    const std::vector<uint32_t> shares = fair_shares(sizes, limit);
    for (int at = 0; at < cells.items_size(); ++at) {
      find.set_limit(shares[at]);
      if (shares[at] == 0) others += sizes[at];
      if (shares[at] > 0) reads.add<Cell>(name_of(cells.items(at).cell()), find, kMode);
    }
  }
  const std::vector<Found> parts = co_await reads;
  co_return lots_in_box(parts, others, limit);
}

Task find_nearest(Request& request) {
  const Place from = co_await parse_place(request);
  const auto limit = co_await request.query_number("limit", 1, kMaxLots);
  const auto min_free = co_await request.query_number("minFree", 0, UINT32_MAX);
  FindNearest find;
  find.set_lat(from.lat);
  find.set_lon(from.lon);
  find.set_limit(limit.value_or(kDefaultNearest));
  find.set_min_free(min_free.value_or(0));
  find.set_within_meters(kAnyDistance);

  // The point's own cell most often has enough, which tells how far to look in the others.
  const CellId home = cell_of(from);
  const Found at_home = co_await request.read<Cell>(name_of(home), find, kMode);
  Shortlist shortlist{find.limit()};
  shortlist.add({&at_home, 1});
  find.set_within_meters(shortlist.reach_meters());
  FoundCells cells;
  if (const auto few = few_cells_over(area_around(from, find.within_meters()))) {
    for (const CellId cell : *few) cells.add_items()->set_cell(cell);
  } else {
    cells = co_await request.read<Atlas>(Atlas::kOnly, find, kMode);
  }

  auto next = cells.items().begin();
  const auto is_worth_asking = [&] {
    return next != cells.items().end() && next->meters() <= shortlist.reach_meters();
  };
  for (size_t wave = kFirstWave; is_worth_asking(); wave = std::min(2 * wave, kLargestWave)) {
    find.set_within_meters(shortlist.reach_meters());
    FanOut<Found> reads{request};
    for (size_t count = 0; count < wave && is_worth_asking(); ++count, ++next) {
      if (next->cell() != home) reads.add<Cell>(name_of(next->cell()), find, kMode);
    }
    const std::vector<Found> parts = co_await reads;
    shortlist.add(parts);
  }
  co_return shortlist.response();
}

}  // namespace

Task find_lots(Request& request) {
  return request.query("bbox") ? find_in_box(request) : find_nearest(request);
}

}  // namespace odeon::parking
