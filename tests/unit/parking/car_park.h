// The parking entities on the test harness, with a short way to say each command to one lot.
#pragma once

#include <gmock/gmock.h>

#include "actors/parking/booking_id.h"
#include "actors/parking/driver.h"
#include "actors/parking/lot.h"
#include "actors/parking/map/atlas.h"
#include "actors/parking/map/cell.h"
#include "actors/service/json_writer.h"
#include "tests/support/harness.h"

namespace odeon::parking {

using namespace std::chrono_literals;

inline Kinds parking_kinds(Rules rules = {}) {
  Kinds kinds;
  kinds.add<ParkingLot>(rules);
  kinds.add<Driver>();
  kinds.add<Cell>(Cell::Describe{append_json});
  kinds.add<Atlas>();
  return kinds;
}

template <typename T>
std::string code_of(const Result<T>& result) {
  return result ? "ok" : result.error().code();
}

class CarPark {
 public:
  explicit CarPark(uint32_t capacity) { set_up(capacity); }

  template <typename Command>
  auto call(const Command& command, const std::string& key = {}) {
    return harness.call<ParkingLot>(id, command, key);
  }

  void set_up(uint32_t capacity, std::optional<bool> open = {}, Place place = {55.75, 37.62}) {
    SetUp request;
    LotPlan& plan = *request.mutable_plan();
    plan.set_name("Test");
    plan.set_lat(place.lat);
    plan.set_lon(place.lon);
    plan.set_capacity(capacity);
    if (open) plan.set_open(*open);
    call(request).value();
  }

  Result<Booking> book(const std::string& plate, const std::string& user = "driver") {
    Book request;
    request.set_user(user);
    request.set_plate(plate);
    request.set_asked_micros(++calls_);
    return call(request);
  }

  template <typename Command>
  static Command about(const std::string& booking, const std::string& user = "driver") {
    Command command;
    command.set_number(BookingId::parse(booking).value().number);
    command.mutable_asker()->set_user(user);
    return command;
  }

  Booking current(const Booking& booking) { return call(about<GetBooking>(booking.id())).value(); }

  Result<Booking> pay(const Booking& booking, const std::string& reference = "receipt") {
    auto request = about<Pay>(booking.id(), "bank");
    request.set_reference(reference);
    return call(request);
  }

  // Gives the reason. An empty plate is unreadable, here and below.
  std::string ask(const std::string& plate) {
    RequestEntry request;
    if (!plate.empty()) request.set_plate(plate);
    return call(request).value().reason();
  }

  void report(Direction type, const std::string& plate, std::optional<Duration> camera_time = {},
              const std::string& event_id = {}) {
    Report request;
    NewEvent& event = *request.mutable_event();
    event.set_id(event_id.empty() ? "event-" + std::to_string(++calls_) : event_id);
    event.set_type(type);
    if (!plate.empty()) event.set_plate(plate);
    if (camera_time) event.set_camera_at(camera_time->count());
    call(request).value();
  }

  void correct(uint32_t occupied, const std::vector<std::string>& gone = {}) {
    Correct request;
    request.set_occupied(occupied);
    request.set_reason("counted");
    request.mutable_gone()->Add(gone.begin(), gone.end());
    call(request).value();
  }

  // Held, occupied and free.
  std::vector<uint32_t> counts() {
    const Lot lot = call(GetLot{}).value();
    return {lot.held(), lot.occupied(), lot.free()};
  }

  std::vector<LogEntry> log() {
    ListLog request;
    request.set_page_size(UINT32_MAX);
    request.set_oldest_first(true);
    const LogPage page = call(request).value();
    return {page.items().begin(), page.items().end()};
  }

  std::vector<Booking> history(const std::string& user = "driver", uint32_t page_size = 1000) {
    std::vector<Booking> all;
    GetHistory request;
    request.set_page_size(page_size);
    do {
      const BookingPage page = harness.call<Driver>(user, request).value();
      all.insert(all.end(), page.items().begin(), page.items().end());
      request.set_cursor(page.next_cursor());
    } while (!request.cursor().empty());
    return all;
  }

  // Their types, oldest first.
  std::vector<std::string> notifications(const std::string& user = "driver") {
    ReadStream request;
    request.set_limit(UINT32_MAX);
    const StreamPage page = harness.call<Driver>(user, request).value();
    std::vector<std::string> types;
    for (const Event& event : page.events()) types.push_back(event.type());
    return types;
  }

  test::Harness harness{parking_kinds()};
  std::string id = "lot";

 private:
  uint64_t calls_ = 0;
};

}  // namespace odeon::parking
