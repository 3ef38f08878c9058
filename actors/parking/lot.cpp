// A lot's plan, counts, log and cameras.

#include "actors/parking/lot.h"

#include <fmt/core.h>

#include "actors/parking/map/cell.h"
#include "actors/parking/paging.h"

namespace odeon::parking {
namespace {

constexpr uint32_t kCarsPerPage = 200;
constexpr int kMaxCameras = 100;
// A lot of another name that is this far away is no new version of the same one.
constexpr double kAnotherLotMeters = 10'000;

bool changes(const LotPlan& plan, const Lot& lot) {
  return plan.name() != lot.name() || plan.lat() != lot.lat() || plan.lon() != lot.lon() ||
         plan.capacity() != lot.capacity() || (plan.has_open() && plan.open() != lot.open());
}

}  // namespace

Refused ParkingLot::no_such_lot(const Turn& turn) {
  return not_found(fmt::format("there is no lot {}", turn.id()));
}

Result<Lot> ParkingLot::on(Turn& turn, const SetUp& request) {
  const LotPlan& plan = request.plan();
  const bool is_new = !exists();
  Lot& lot = *state_.mutable_lot();
  if (!is_new && !changes(plan, lot)) return lot;

  if (!is_new && cell_of(place_of(lot)) != cell_of(place_of(plan))) {
    HideLot hide;
    hide.set_id(lot.id());
    turn.send<Cell>(name_of(cell_of(place_of(lot))), hide);
  }
  lot.set_id(std::string{turn.id()});
  lot.set_name(plan.name());
  lot.set_lat(plan.lat());
  lot.set_lon(plan.lon());
  lot.set_capacity(plan.capacity());
  lot.set_open(plan.has_open() ? plan.open() : is_new || lot.open());
  announce(turn);

  LogEntry set_up = entry("set_up", {}, request.by());
  set_up.set_detail(fmt::format("{} at {}, {}; {}", lot.name(), lot.lat(), lot.lon(),
                                lot.open() ? "open" : "closed"));
  record(turn, std::move(set_up));
  return lot;
}

Result<Imported> ParkingLot::on(Turn& turn, const Import& request) {
  const LotPlan& plan = request.set_up().plan();
  const Lot& lot = state_.lot();
  Imported imported;
  if (exists() && plan.name() != lot.name() &&
      meters_between(place_of(plan), place_of(lot)) > kAnotherLotMeters) {
    imported.set_outcome(Imported::ID_TAKEN);
    return imported;
  }
  if (exists()) imported.set_outcome(changes(plan, lot) ? Imported::UPDATED : Imported::UNCHANGED);
  return on(turn, request.set_up()).map([&](const Lot& /*lot*/) { return imported; });
}

Result<Lot> ParkingLot::on(Turn& turn, const GetLot& /*request*/) {
  if (!exists()) return no_such_lot(turn);
  return state_.lot();
}

Result<StreamPage> ParkingLot::on(Turn& turn, const ReadStream& /*request*/) {
  if (!exists()) return no_such_lot(turn);
  return current_value(event());
}

Result<LogPage> ParkingLot::on(Turn& turn, const ListLog& request) {
  if (!exists()) return no_such_lot(turn);
  const auto cursor = request.has_cursor() ? std::optional{request.cursor()} : std::nullopt;
  return page_by_seq<LogPage>(turn, kLog, cursor, request.page_size(), request.oldest_first());
}

Result<CarPage> ParkingLot::on(Turn& turn, const ListCars& request) {
  if (!exists()) return no_such_lot(turn);
  const Rows rows = Rows::in(kCars).after(row(kCars, request.cursor()));
  CarPage page;
  if (fill_page(turn, rows, kCarsPerPage, page)) {
    page.set_next_cursor(page.items().rbegin()->plate());
  }
  return page;
}

Result<Nothing> ParkingLot::on(Turn& turn, const AddCamera& request) {
  const auto cameras = on(turn, ListCameras{});
  if (!cameras) return Refused{cameras.error()};
  const std::string key = row(kCameras, request.camera().name());
  if (cameras->items_size() == kMaxCameras && !turn.get<AddCamera>(key)) {
    return refuse(CONFLICT, "too_many_cameras",
                  fmt::format("a lot has at most {} cameras", kMaxCameras));
  }
  turn.put(key, request);
  LogEntry added = entry("camera_added", {}, request.by());
  added.set_detail(request.camera().name());
  record(turn, std::move(added));
  return Nothing{};
}

Result<Nothing> ParkingLot::on(Turn& turn, const RemoveCamera& request) {
  if (!exists()) return no_such_lot(turn);
  const std::string key = row(kCameras, request.name());
  if (!turn.get<AddCamera>(key)) return Nothing{};
  turn.erase(key);
  LogEntry removed = entry("camera_removed", {}, request.by());
  removed.set_detail(request.name());
  record(turn, std::move(removed));
  return Nothing{};
}

Result<Camera> ParkingLot::on(Turn& turn, const FindCamera& request) {
  const auto added = turn.get<AddCamera>(row(kCameras, request.name()));
  if (added && added->key_hash() == request.key_hash()) return added->camera();
  return forbidden("no camera has this key");
}

Result<CameraList> ParkingLot::on(Turn& turn, const ListCameras& /*request*/) {
  if (!exists()) return no_such_lot(turn);
  CameraList list;
  turn.scan<AddCamera>(Rows::in(kCameras), [&](const AddCamera& added) {
    *list.add_items() = added.camera();
    return true;
  });
  return list;
}

uint32_t ParkingLot::free_spaces() const {
  const uint64_t taken = uint64_t{state_.held()} + state_.occupied();
  return state_.lot().capacity() - std::min<uint64_t>(taken, state_.lot().capacity());
}

LogEntry ParkingLot::entry(std::string_view type, const Car& car, const std::string& by) {
  LogEntry entry;
  entry.set_type(std::string{type});
  if (!car.plate().empty() && !car.plate().starts_with(kUnread)) entry.set_plate(car.plate());
  if (car.has_booking_id()) entry.set_booking_id(car.booking_id());
  if (!by.empty()) entry.set_by(by);
  return entry;
}

void ParkingLot::record(Turn& turn, LogEntry entry) {
  const Lot& lot = state_.lot();
  if (lot.held() != state_.held() || lot.occupied() != state_.occupied()) announce(turn);
  state_.set_last_entry(state_.last_entry() + 1);
  entry.set_seq(state_.last_entry());
  entry.set_logged_at(to_millis(turn.received_at()));
  entry.set_capacity(lot.capacity());
  entry.set_held(lot.held());
  entry.set_occupied(lot.occupied());
  turn.put(row(kLog, entry.seq()), entry);
}

void ParkingLot::announce(Turn& turn) {
  Lot& lot = *state_.mutable_lot();
  lot.set_held(state_.held());
  lot.set_occupied(state_.occupied());
  lot.set_free(free_spaces());
  lot.set_updated_at(to_millis(turn.now()));
  state_.set_version(state_.version() + 1);
  turn.publish(event());
  ShowLot show;
  *show.mutable_lot() = lot;
  turn.send_latest<Cell>(name_of(cell_of(place_of(lot))), show);
}

Event ParkingLot::event() const {
  return make_event(kLotStream, state_.version(), "lot", state_.lot());
}

void ParkingLot::save_car(Turn& turn, Car& car) {
  const std::string key = row(kCars, car.plate());
  const bool held = car.has_expires_at() || car.has_pass_ends_at();
  if (held != car.held()) state_.set_held(held ? state_.held() + 1 : state_.held() - 1);
  car.set_held(held);
  held || car.has_entered_at() ? turn.put(key, car) : turn.erase(key);
}

}  // namespace odeon::parking
