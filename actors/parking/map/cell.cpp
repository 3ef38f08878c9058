#include "actors/parking/map/cell.h"

#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "actors/parking/map/atlas.h"

namespace odeon::parking {
namespace {

constexpr char kLots = 'l';  // By id: Lot.

constexpr double kStripsPerDegree = 100;
constexpr double kFirstRadiusMeters = 250;
// A spot, and its place in both indexes.
constexpr size_t kBytesPerLot = 176;
constexpr size_t kUsualTextBytes = 224;
constexpr size_t kCacheLineBytes = 64;

int strip_of(double lat) { return static_cast<int>(std::floor(lat * kStripsPerDegree)); }

}  // namespace

void Cell::load(Turn& turn) {
  if (std::exchange(is_loaded_, true)) return;
  spots_.reserve(state_.lots());
  turn.scan<Lot>(Rows::in(kLots), [&](const Lot& lot) {
    take(lot);
    return true;
  });
}

size_t Cell::derived_bytes() const { return spots_.size() * kBytesPerLot + text_bytes_; }

Cell::Strip::iterator Cell::first_from(Strip& strip, double lon) {
  return std::partition_point(strip.begin(), strip.end(),
                              [&](const Pin& pin) { return pin.place.lon < lon; });
}

void Cell::take(const Lot& lot) {
  const auto [entry, is_new] = spots_.try_emplace(lot.id());
  Spot& spot = entry->second;
  if (is_new || spot.place.lat != lot.lat() || spot.place.lon != lot.lon()) {
    if (!is_new) unpin(spot);
    spot.id = entry->first;
    spot.id_hash = XXH3_64bits(lot.id().data(), lot.id().size());
    spot.place = place_of(lot);
    Strip& strip = strips_[strip_of(lot.lat())];
    strip.insert(first_from(strip, lot.lon()), {spot.place, &spot});
  }
  spot.free = lot.free();
  most_free_ = std::max(most_free_, lot.free());
  forget_text(spot);
}

void Cell::unpin(const Spot& spot) {
  std::erase_if(strips_.at(strip_of(spot.place.lat)),
                [&](const Pin& pin) { return pin.spot == &spot; });
}

void Cell::forget_text(Spot& spot) { text_bytes_ -= std::exchange(spot.text, {}).size(); }

void Cell::on(Turn& turn, const ShowLot& show) {
  const Lot& lot = show.lot();
  const std::string key = row(kLots, lot.id());
  const uint32_t before = count(turn);
  const bool is_known = is_loaded_ ? spots_.contains(lot.id()) : turn.get<Lot>(key).has_value();
  turn.put(key, lot);
  if (is_loaded_) take(lot);
  const uint32_t after = is_known ? before : before + 1;
  if (after != state_.lots()) recount(turn, after, place_of(lot));
}

void Cell::on(Turn& turn, const HideLot& hide) {
  load(turn);  // Lots seldom move, and the atlas forgets a cell whose count is 0.
  // The letter that would have shown it may have been replaced by one that comes after this.
  const auto gone = spots_.extract(hide.id());
  if (!gone) return;
  unpin(gone.mapped());
  forget_text(gone.mapped());
  turn.erase(row(kLots, hide.id()));
  recount(turn, spots_.size(), gone.mapped().place);
}

uint32_t Cell::count(Turn& turn) {
  if (!state_.has_lots()) load(turn);
  return is_loaded_ ? spots_.size() : state_.lots();
}

void Cell::recount(Turn& turn, uint32_t lots, Place inside) {
  lots == 0 ? state_.clear_lots() : state_.set_lots(lots);
  CellSize size;
  size.set_cell(cell_of(inside));
  size.set_lots(lots);
  turn.send_latest<Atlas>(Atlas::kOnly, size);
}

Result<Found> Cell::on(Turn& turn, const FindInBox& request) {
  load(turn);
  std::vector<Spot*> spots = spots_in(area_of(request.box()));
  const size_t count = std::min<size_t>(spots.size(), request.limit());
  Found found;
  found.set_total(spots.size());
  found.mutable_texts()->reserve(count * kUsualTextBytes);
  found.mutable_ends()->Reserve(static_cast<int>(count));
  found.mutable_id_hashes()->Reserve(static_cast<int>(count));
  for (size_t at = 0; at < count; ++at) spots[at] = spots[at * spots.size() / count];
  spots.resize(count);
  // The texts lie all over memory, and waiting for each in turn would be most of the work.
  for (const Spot* spot : spots) {
    for (size_t at = 0; at < spot->text.size(); at += kCacheLineBytes) {
      __builtin_prefetch(&spot->text[at]);
    }
  }
  for (Spot* spot : spots) add(turn, found, *spot);
  return found;
}

// Looks in ever wider circles, until one holds enough.
Result<Found> Cell::on(Turn& turn, const FindNearest& request) {
  load(turn);
  if (request.min_free() > most_free_) return Found{};
  const Place from = place_of(request);
  std::vector<std::pair<double, Spot*>> near;
  for (double radius = kFirstRadiusMeters;; radius *= 2) {
    const std::vector<Spot*> spots = spots_in(area_around(from, radius));
    const bool is_last = spots.size() == spots_.size() || radius >= request.within_meters();
    const double reach = is_last ? request.within_meters() : radius;
    if (!is_last && spots.size() < request.limit()) continue;
    near.clear();
    for (Spot* spot : spots) {
      if (spot->free < request.min_free()) continue;
      const double meters = meters_between(from, spot->place);
      if (meters <= reach) near.emplace_back(meters, spot);
    }
    if (is_last || near.size() >= request.limit()) break;
  }

  const auto end = near.begin() + std::min<ptrdiff_t>(std::ssize(near), request.limit());
  std::partial_sort(near.begin(), end, near.end(), [](const auto& a, const auto& b) {
    return std::tie(a.first, a.second->id_hash) < std::tie(b.first, b.second->id_hash);
  });
  Found found;
  for (auto one = near.begin(); one != end; ++one) {
    add(turn, found, *one->second);
    found.add_meters(one->first);
  }
  return found;
}

std::vector<Cell::Spot*> Cell::spots_in(const Area& area) {
  std::vector<Spot*> spots;
  const auto end = strips_.upper_bound(strip_of(area.north));
  for (const Area& piece : area.pieces()) {
    for (auto at = strips_.lower_bound(strip_of(area.south)); at != end; ++at) {
      Strip& strip = at->second;
      auto pin = first_from(strip, piece.west);
      for (; pin != strip.end() && pin->place.lon <= piece.east; ++pin) {
        if (pin->place.lat >= area.south && pin->place.lat <= area.north)
          spots.push_back(pin->spot);
      }
    }
  }
  return spots;
}

void Cell::add(Turn& turn, Found& found, Spot& spot) {
  if (spot.text.empty()) {
    describe_(spot.text, turn.get<Lot>(row(kLots, spot.id)).value());
    spot.text.shrink_to_fit();
    text_bytes_ += spot.text.size();
  }
  found.mutable_texts()->append(spot.text);
  found.add_ends(found.texts().size());
  found.add_id_hashes(spot.id_hash);
}

}  // namespace odeon::parking
