// A lot's barriers: their questions, their reports, and corrections to what they have counted.
// The words that these functions return are the `detail` of the event in the log.

#include <fmt/core.h>

#include "actors/parking/lot.h"
#include "actors/parking/paging.h"

namespace odeon::parking {
namespace {

// How long an event's id, and a plate's last event, are remembered.
constexpr Duration kMemory = std::chrono::days{30};
constexpr Duration kBriefMemory = std::chrono::seconds{5};
// A plate that leaves twice within this was read twice.
constexpr Duration kSameExit = std::chrono::minutes{5};
constexpr uint32_t kStrikesPerTurn = 100;

// Times that are further apart than the lot remembers come from a clock that is wrong, and
// believing it would shut the plate out.
bool is_late(const NewEvent& event, const Sighting& last) {
  if (!event.has_camera_at() || !last.has_camera_at()) return false;
  const Duration behind{last.camera_at() - event.camera_at()};
  return behind > Duration::zero() && behind < kMemory;
}

}  // namespace

Result<EntryAnswer> ParkingLot::on(Turn& turn, const RequestEntry& request) {
  if (!exists()) return no_such_lot(turn);
  Car car = request.has_plate() ? find_car(turn, request.plate()) : Car{};
  // A booked car that is listed as inside still has its space, unless some have left unread.
  const bool keeps_a_space = car.has_booking_id() && state_.listed() <= state_.occupied();

  EntryAnswer answer;
  if (car.held() || keeps_a_space) {
    answer.set_open(true);
    answer.set_reason(car.has_booking_id() ? "booked" : "space_held");
  } else if (!state_.lot().open()) {
    answer.set_reason("lot_closed");
  } else {
    answer.set_open(free_spaces() > 0);
    answer.set_reason(answer.open() ? "space_free" : "lot_full");
  }

  // A booked car gets a pass too, as its hold may end while the barrier is rising.
  if (answer.open() && (car.held() || !keeps_a_space)) {
    if (!request.has_plate()) car.set_plate(fmt::format("{}{}", kUnread, state_.last_entry()));
    EndPass end;
    end.set_plate(car.plate());
    car.set_pass_ends_at(to_millis(turn.now() + rules_.pass_time));
    save_car(turn, car);
    turn.set_timer(row(kPasses, car.plate()), from_millis(car.pass_ends_at()), end);
  }
  LogEntry asked = entry(answer.open() ? "entry_allowed" : "entry_refused", car, request.by());
  asked.set_detail(answer.reason());
  record(turn, std::move(asked));
  return answer;
}

void ParkingLot::on(Turn& turn, const EndPass& timer) {
  Car car = find_car(turn, timer.plate());
  end_pass(turn, car);
  save_car(turn, car);
  record(turn, entry("pass_expired", car));
}

void ParkingLot::end_pass(Turn& turn, Car& car) {
  if (car.has_pass_ends_at()) turn.cancel_timer(row(kPasses, car.plate()));
  car.clear_pass_ends_at();
}

Result<Lot> ParkingLot::on(Turn& turn, const Report& report) {
  if (!exists()) return no_such_lot(turn);
  const NewEvent& event = report.event();
  if (!event.id().empty()) {
    const std::string key = row(kEventIds, event.id());
    if (turn.recall<Nothing>(key)) return state_.lot();
    turn.note(key, Nothing{}, turn.now() + (report.id_is_brief() ? kBriefMemory : kMemory));
  }

  Car car = event.has_plate() ? find_car(turn, event.plate()) : Car{};
  LogEntry fact = entry(event.type() == CAR_IN ? "car_in" : "car_out", car, report.by());
  if (!event.id().empty()) fact.set_event_id(event.id());
  if (event.has_camera_at()) fact.set_camera_at(event.camera_at());
  fact.set_detail(std::string{event.has_plate() ? take_read(turn, event, car)
                                                : take_unread(turn, event.type())});
  record(turn, std::move(fact));
  return state_.lot();
}

std::string_view ParkingLot::take_unread(Turn& turn, Direction type) {
  if (type == CAR_OUT) {
    state_.set_occupied(std::max(state_.occupied(), 1U) - 1);
    return "unreadable";
  }
  state_.set_occupied(state_.occupied() + 1);
  std::optional<Car> pass;
  turn.scan<Car>(Rows::in(kCars, kUnread), [&](Car any) {
    pass = std::move(any);
    return false;
  });
  if (pass) {
    end_pass(turn, *pass);
    save_car(turn, *pass);
  }
  return "unreadable";
}

std::string_view ParkingLot::take_read(Turn& turn, const NewEvent& event, Car& car) {
  const std::string key = row(kSightings, car.plate());
  const auto last = turn.recall<Sighting>(key);
  Sighting sighting;
  std::string_view outcome = "late";
  if (last && is_late(event, *last)) {
    if (event.type() == CAR_OUT || !last->unmatched()) return outcome;
    match_late_entry(turn, car, *last);
    sighting = *last;
    sighting.set_unmatched(false);
  } else {
    sighting.set_type(event.type());
    sighting.set_received_at(to_millis(turn.received_at()));
    if (event.has_camera_at()) sighting.set_camera_at(event.camera_at());
    outcome = event.type() == CAR_IN ? let_in(turn, car) : let_out(turn, car, last, sighting);
  }
  save_car(turn, car);
  turn.note(key, sighting, turn.now() + kMemory);
  return outcome;
}

std::string_view ParkingLot::let_in(Turn& turn, Car& car) {
  const bool is_booked = car.has_expires_at();
  if (is_booked) advance(turn, car, Booking::ARRIVED);
  end_pass(turn, car);

  const bool is_listed = car.has_entered_at();
  // If some cars have left unread, this one was among them.
  if (is_listed && state_.listed() <= state_.occupied()) return "already_inside";
  if (!is_listed) state_.set_listed(state_.listed() + 1);
  state_.set_occupied(state_.occupied() + 1);
  car.set_entered_at(to_millis(turn.received_at()));
  return is_booked ? "booked" : "no_booking";
}

std::string_view ParkingLot::let_out(Turn& turn, Car& car, const std::optional<Sighting>& last,
                                     Sighting& sighting) {
  if (car.has_entered_at()) {
    unlist(turn, car);
    state_.set_occupied(std::max(state_.occupied(), 1U) - 1);
    return "left";
  }
  if (last && last->type() == CAR_OUT &&
      turn.received_at() - from_millis(last->received_at()) < kSameExit) {
    Sighting first = *last;
    if (sighting.has_camera_at()) first.set_camera_at(sighting.camera_at());
    sighting = std::move(first);
    return "already_left";
  }
  // It is one of those that came in unread, if there are any. The others' spaces are not its own.
  sighting.set_unmatched(true);
  sighting.set_freed_a_space(state_.occupied() > state_.listed());
  sighting.set_booking_id(car.booking_id());
  if (sighting.freed_a_space()) state_.set_occupied(state_.occupied() - 1);
  return "no_entry";
}

// The car has come and gone, so the lot ends as if its two events had come in order.
void ParkingLot::match_late_entry(Turn& turn, Car& car, const Sighting& exit) {
  if (exit.freed_a_space()) state_.set_occupied(state_.occupied() + 1);
  if (!car.has_booking_id() || car.booking_id() != exit.booking_id()) return;
  advance(turn, car, Booking::ARRIVED);
  advance(turn, car, Booking::COMPLETED);
}

// A booking that the car made while it was inside is for its next visit, and stays.
void ParkingLot::unlist(Turn& turn, Car& car) {
  if (car.has_booking_id() && !car.has_expires_at()) advance(turn, car, Booking::COMPLETED);
  car.clear_entered_at();
  state_.set_listed(state_.listed() - 1);
}

void ParkingLot::strike(Turn& turn, Car& car) {
  LogEntry struck = entry("struck_off", car);
  unlist(turn, car);
  save_car(turn, car);
  record(turn, std::move(struck));
}

Result<Lot> ParkingLot::on(Turn& turn, const Correct& correction) {
  if (!exists()) return no_such_lot(turn);
  LogEntry corrected = entry("corrected", {}, correction.by());
  corrected.set_detail(fmt::format("was {}: {}", state_.occupied(), correction.reason()));
  state_.set_occupied(correction.occupied());
  record(turn, std::move(corrected));

  for (const std::string& plate : correction.gone()) {
    if (Car car = find_car(turn, plate); car.has_entered_at()) strike(turn, car);
  }
  if (correction.occupied() == 0) {
    StrikeCars all;
    all.set_counted_at(to_millis(turn.now()));
    on(turn, all);
  }
  return state_.lot();
}

void ParkingLot::on(Turn& turn, const StrikeCars& timer) {
  if (state_.listed() == 0) return;
  CarPage page;
  const bool more =
      fill_page(turn, Rows::in(kCars).after(row(kCars, timer.cursor())), kStrikesPerTurn, page);
  for (Car& car : *page.mutable_items()) {
    if (car.has_entered_at() && car.entered_at() <= timer.counted_at()) strike(turn, car);
  }
  if (!more) return;
  StrikeCars rest = timer;
  rest.set_cursor(page.items().rbegin()->plate());
  turn.set_timer("strike", turn.now(), rest);
}

}  // namespace odeon::parking
