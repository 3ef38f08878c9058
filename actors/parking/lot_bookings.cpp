// A lot's bookings, from the hold to its end.

#include <fmt/core.h>

#include "actors/parking/booking_id.h"
#include "actors/parking/driver.h"
#include "actors/parking/lot.h"
#include "config/text.h"

namespace odeon::parking {
namespace {

bool is_holding(const Booking& booking) {
  return booking.status() == Booking::CREATED || booking.status() == Booking::PAID;
}

bool may_see(const Asker& asker, const Order& order) {
  return asker.is_admin() || asker.user() == order.user();
}

// As in "booking_expired". It is the type of a notification, and the code of a refusal.
std::string word_for(Booking::Status status) {
  return "booking_" + lower_ascii(Booking::Status_Name(status));
}

Refused too_late(const Booking& booking, std::string_view to_be) {
  return refuse(CONFLICT, word_for(booking.status()),
                fmt::format("the booking's status is {}, so it cannot be {}",
                            lower_ascii(Booking::Status_Name(booking.status())), to_be));
}

Refused no_such_booking() { return not_found("there is no such booking"); }

}  // namespace

Result<Booking> ParkingLot::on(Turn& turn, const Book& request) {
  if (!exists()) return no_such_lot(turn);
  Car car = find_car(turn, request.plate());
  const std::string count_key = row(kOpenCounts, request.user());
  Count open = turn.get<Count>(count_key).value_or(Count{});

  state_.set_last_order(state_.last_order() + 1);
  Order order;
  order.set_number(state_.last_order());
  order.set_user(request.user());
  order.set_asked_micros(request.asked_micros());
  Booking& booking = *order.mutable_booking();
  booking.set_id(BookingId{state_.lot().id(), order.number()}.text());
  booking.set_lot_id(state_.lot().id());
  booking.set_lot_name(state_.lot().name());
  booking.set_plate(request.plate());
  booking.set_created_at(to_millis(turn.now()));

  if (auto refused = obstacle(car, open.value())) {
    booking.set_status(Booking::REFUSED);
    booking.set_reason(refused->value().code());
    save_order(turn, order, {});
    LogEntry attempt = entry("refused", car, request.user());
    attempt.set_booking_id(booking.id());
    attempt.set_detail(booking.reason());
    record(turn, std::move(attempt));
    return std::move(*refused).with(state_.lot());
  }

  const Time expiry = turn.now() + rules_.hold_time;
  EndHold end;
  end.set_plate(car.plate());
  turn.set_timer(row(kCars, car.plate()), expiry, end);
  booking.set_expires_at(to_millis(expiry));
  save_order(turn, order, {});
  car.set_booking_id(booking.id());
  car.set_expires_at(booking.expires_at());
  save_car(turn, car);
  open.set_value(open.value() + 1);
  turn.put(count_key, open);
  record(turn, entry("booked", car, request.user()));
  return std::move(booking);
}

std::optional<Refused> ParkingLot::obstacle(const Car& car, uint32_t users_bookings) const {
  if (!state_.lot().open()) return refuse(CONFLICT, "lot_closed", "the lot is closed");
  if (car.has_booking_id()) {
    return refuse(CONFLICT, "plate_busy", "this plate already has an open booking in this lot");
  }
  if (users_bookings >= rules_.bookings_per_user) {
    return refuse(CONFLICT, "too_many_bookings",
                  fmt::format("you have {} open bookings in this lot, and the most is {}",
                              users_bookings, rules_.bookings_per_user));
  }
  // A car with a pass has its space already.
  if (free_spaces() == 0 && !car.held()) return refuse(CONFLICT, "lot_full", "no space is free");
  return std::nullopt;
}

Result<Booking> ParkingLot::on(Turn& turn, const GetBooking& request) {
  const auto order = turn.get<Order>(row(kOrders, request.number()));
  if (!order || !may_see(request.asker(), *order)) return no_such_booking();
  return order->booking();
}

Result<Booking> ParkingLot::on(Turn& turn, const Cancel& request) {
  const auto order = find_current_order(turn, request.number());
  if (!order || !may_see(request.asker(), *order)) return no_such_booking();
  if (order->booking().status() == Booking::CANCELLED) return order->booking();
  if (!is_holding(order->booking())) return too_late(order->booking(), "cancelled");

  Car car = find_car(turn, order->booking().plate());
  LogEntry cancelled = entry("cancelled", car, request.asker().user());
  const bool by_another = request.asker().user() != order->user();
  Booking booking = advance(turn, car, Booking::CANCELLED, /*notify=*/by_another);
  save_car(turn, car);
  record(turn, std::move(cancelled));
  return booking;
}

Result<Booking> ParkingLot::on(Turn& turn, const Pay& request) {
  auto order = find_current_order(turn, request.number());
  if (!order) return no_such_booking();
  Booking& booking = *order->mutable_booking();

  if (!booking.has_paid_at() || order->reference() != request.reference()) {
    std::optional<Refused> refused;
    if (booking.has_paid_at()) {
      refused = refuse(CONFLICT, "already_paid", "the booking was paid under another reference");
    } else if (!is_holding(booking) && !booking.has_arrived_at()) {
      refused = too_late(booking, "paid");
    }
    // The money has moved all the same, so the log keeps what is needed to give it back.
    LogEntry payment = entry(refused ? "payment_refused" : "paid", {}, request.asker().user());
    payment.set_booking_id(booking.id());
    payment.set_detail(request.reference());
    record(turn, std::move(payment));
    if (refused) return *refused;

    order->set_reference(request.reference());
    booking.set_paid_at(to_millis(turn.now()));
    if (booking.status() == Booking::CREATED) booking.set_status(Booking::PAID);
    save_order(turn, *order, word_for(Booking::PAID));
  }
  if (!may_see(request.asker(), *order)) booking.clear_plate();
  return booking;
}

// A timer runs no earlier than it is due, so to find the car is to end its hold.
void ParkingLot::on(Turn& turn, const EndHold& timer) { find_car(turn, timer.plate()); }

Car ParkingLot::find_car(Turn& turn, const std::string& plate) {
  Car car = turn.get<Car>(row(kCars, plate)).value_or(Car{});
  car.set_plate(plate);
  if (car.has_expires_at() && from_millis(car.expires_at()) <= turn.received_at()) {
    LogEntry expired = entry("expired", car);
    advance(turn, car, Booking::EXPIRED);
    save_car(turn, car);
    record(turn, std::move(expired));
  }
  return car;
}

std::optional<Order> ParkingLot::find_current_order(Turn& turn, uint64_t number) {
  auto order = turn.get<Order>(row(kOrders, number));
  if (!order || !is_holding(order->booking())) return order;
  if (find_car(turn, order->booking().plate()).has_booking_id()) return order;
  return turn.get<Order>(row(kOrders, number));
}

Order ParkingLot::order_of(Turn& turn, const Car& car) {
  return turn.get<Order>(row(kOrders, BookingId::parse(car.booking_id()).value().number)).value();
}

void ParkingLot::save_order(Turn& turn, const Order& order, std::string_view notification) {
  turn.put(row(kOrders, order.number()), order);
  Track track;
  *track.mutable_booking() = order.booking();
  track.set_asked_micros(order.asked_micros());
  track.set_notification(std::string{notification});
  turn.send<Driver>(order.user(), track);
}

Booking ParkingLot::advance(Turn& turn, Car& car, Booking::Status status, bool notify) {
  Order order = order_of(turn, car);
  Booking& booking = *order.mutable_booking();
  // An event that was pending may have been received before the steps that it follows.
  const int64_t at =
      std::max({to_millis(turn.received_at()), booking.created_at(), booking.arrived_at()});
  booking.set_status(status);
  if (status == Booking::ARRIVED) booking.set_arrived_at(at);
  if (status == Booking::COMPLETED) booking.set_left_at(at);
  if (status == Booking::CANCELLED) booking.set_cancelled_at(at);
  if (status == Booking::EXPIRED) booking.set_expired_at(at);
  save_order(turn, order, notify ? word_for(status) : "");

  if (car.has_expires_at()) turn.cancel_timer(row(kCars, car.plate()));
  car.clear_expires_at();
  if (status != Booking::ARRIVED) {
    car.clear_booking_id();
    const std::string key = row(kOpenCounts, order.user());
    Count open = turn.get<Count>(key).value();
    open.set_value(open.value() - 1);
    open.value() == 0 ? turn.erase(key) : turn.put(key, open);
  }
  return std::move(booking);
}

}  // namespace odeon::parking
