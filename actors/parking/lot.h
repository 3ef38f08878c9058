// One car park. It promises no space that it does not have.
//
// A space is held for a car by its booking, or by a pass: the barrier's brief leave to enter. It is
// occupied from car_in to car_out. Promises are refused when no space is free, but events are facts
// and always count, so `held + occupied` may be above the capacity.
//
// Cameras misread, so `occupied` is a count of its own, beside the list of plates that are inside.
// If it is above the list's length, some cars came in unread; if below, some have left unread.
#pragma once

#include "actors/parking/parking.pb.h"
#include "runtime/entity.h"

namespace odeon::parking {

constexpr std::string_view kLotStream = "lots";

struct Rules {
  Duration hold_time = std::chrono::minutes{15};
  Duration pass_time = std::chrono::minutes{1};
  size_t bookings_per_user = 3;
};

class ParkingLot : public Entity<LotState> {
 public:
  static constexpr std::string_view kKind = "lot";
  using Commands =
      CommandList<SetUp, Import, GetLot, ReadStream, ListLog, ListCars, Book, GetBooking, Cancel,
                  Pay, EndHold, RequestEntry, EndPass, Report, Correct, StrikeCars, AddCamera,
                  RemoveCamera, FindCamera, ListCameras>;

  explicit ParkingLot(Rules rules) : rules_{rules} {}

  // lot.cpp
  Result<Lot> on(Turn& turn, const SetUp& request);
  Result<Imported> on(Turn& turn, const Import& request);
  Result<Lot> on(Turn& turn, const GetLot& request);
  Result<StreamPage> on(Turn& turn, const ReadStream& request);
  Result<LogPage> on(Turn& turn, const ListLog& request);
  Result<CarPage> on(Turn& turn, const ListCars& request);
  Result<Nothing> on(Turn& turn, const AddCamera& request);
  Result<Nothing> on(Turn& turn, const RemoveCamera& request);
  Result<Camera> on(Turn& turn, const FindCamera& request);
  Result<CameraList> on(Turn& turn, const ListCameras& request);

  // lot_bookings.cpp
  Result<Booking> on(Turn& turn, const Book& request);
  Result<Booking> on(Turn& turn, const GetBooking& request);
  Result<Booking> on(Turn& turn, const Cancel& request);
  Result<Booking> on(Turn& turn, const Pay& request);
  void on(Turn& turn, const EndHold& timer);

  // lot_barriers.cpp
  Result<EntryAnswer> on(Turn& turn, const RequestEntry& request);
  void on(Turn& turn, const EndPass& timer);
  Result<Lot> on(Turn& turn, const Report& report);
  Result<Lot> on(Turn& turn, const Correct& correction);
  void on(Turn& turn, const StrikeCars& timer);

 private:
  // Rows
  static constexpr char kOrders = 'o';      // By number: Order.
  static constexpr char kCars = 'c';        // By plate: Car. Also names the timers of holds.
  static constexpr char kOpenCounts = 'u';  // By user: Count of open bookings.
  static constexpr char kLog = 'l';         // By seq: LogEntry.
  static constexpr char kCameras = 'k';     // By name: AddCamera.
  // Notes
  static constexpr char kEventIds = 'e';   // By id: Nothing.
  static constexpr char kSightings = 's';  // By plate: Sighting.
  // Timers
  static constexpr char kPasses = 'p';

  // The pass of an unread car goes by this and a number, in place of a plate.
  static constexpr std::string_view kUnread = "#";

  static Refused no_such_lot(const Turn& turn);
  static LogEntry entry(std::string_view type, const Car& car, const std::string& by = {});

  bool exists() const { return state_.has_lot(); }
  uint32_t free_spaces() const;
  // Logs a change, and announces the counts if it has moved them.
  void record(Turn& turn, LogEntry entry);
  void announce(Turn& turn);
  Event event() const;

  // With its hold ended first, if that is due and the timer has yet to run.
  Car find_car(Turn& turn, const std::string& plate);
  // Also brings the count of held spaces in line with it.
  void save_car(Turn& turn, Car& car);
  static void end_pass(Turn& turn, Car& car);

  std::optional<Refused> obstacle(const Car& car, uint32_t users_bookings) const;
  std::optional<Order> find_current_order(Turn& turn, uint64_t number);
  static Order order_of(Turn& turn, const Car& car);
  static void save_order(Turn& turn, const Order& order, std::string_view notification);
  // Takes the car's open booking past its hold, or to its end. The caller saves the car.
  static Booking advance(Turn& turn, Car& car, Booking::Status status, bool notify = true);

  std::string_view take_unread(Turn& turn, Direction type);
  std::string_view take_read(Turn& turn, const NewEvent& event, Car& car);
  std::string_view let_in(Turn& turn, Car& car);
  std::string_view let_out(Turn& turn, Car& car, const std::optional<Sighting>& last,
                           Sighting& sighting);
  void match_late_entry(Turn& turn, Car& car, const Sighting& exit);
  void unlist(Turn& turn, Car& car);
  void strike(Turn& turn, Car& car);

  Rules rules_;
};

}  // namespace odeon::parking
