// Finding a lot, and a booking from start to end.

#include "actors/parking/booking_id.h"
#include "actors/parking/driver.h"
#include "actors/parking/lot.h"
#include "actors/parking/map/queries.h"
#include "actors/parking/routes.h"

namespace odeon::parking {
namespace {

// Fills in which booking `command` is about, and who asks. Returns its lot.
template <typename Command>
Result<std::string> address(Command& command, const Request& request) {
  const auto id = BookingId::parse(request.path("id"));
  if (!id) return not_found("there is no such booking");
  command.set_number(id->number);
  command.mutable_asker()->set_user(request.user().user);
  command.mutable_asker()->set_is_admin(request.user().has_role(kAdmin));
  return id->lot;
}

Task get_lot(Request& request) {
  co_return ok(co_await request.read<ParkingLot>(request.path("lot"), GetLot{}));
}

Task book(Request& request) {
  using namespace std::chrono;
  Book book;
  book.set_plate(co_await check_plate("plate", request.body<NewBooking>().plate()));
  book.set_user(request.user().user);
  book.set_asked_micros(floor<microseconds>(system_clock::now().time_since_epoch()).count());
  co_return created(co_await request.write<ParkingLot>(request.path("lot"), book));
}

Task get_booking(Request& request) {
  GetBooking get;
  const std::string lot = co_await address(get, request);
  co_return ok(co_await request.read<ParkingLot>(lot, get));
}

Task cancel(Request& request) {
  Cancel cancel;
  const std::string lot = co_await address(cancel, request);
  co_return ok(co_await request.write<ParkingLot>(lot, cancel));
}

Task pay(Request& request) {
  Pay pay;
  pay.set_reference(request.body<Payment>().reference());
  co_await check_text("reference", pay.reference());
  const std::string lot = co_await address(pay, request);
  co_return ok(co_await request.write<ParkingLot>(lot, pay));
}

Task get_history(Request& request) {
  GetHistory get;
  get.set_cursor(std::string{request.query("cursor").value_or("")});
  get.set_page_size(co_await page_size(request));
  co_return ok(co_await request.read<Driver>(request.user().user, get, Mode::kReadOrStale));
}

Task get_notifications(Request& request) {
  GetNotifications get;
  const auto cursor = co_await request.query_number("cursor");
  if (cursor) get.set_cursor(*cursor);
  get.set_page_size(co_await page_size(request));
  co_return ok(co_await request.read<Driver>(request.user().user, get, Mode::kReadOrStale));
}

}  // namespace

void declare_driver_routes(Api& api) {
  const Shape found = Shape::of<Lot>().maybe_with("distanceMeters", Shape::number());
  api.route("GET /lots", Access::any(), find_lots)
      .about("The lots in a box, or nearest to a point")
      .command("lots find")
      .query("bbox", Shape::text(), "minLon,minLat,maxLon,maxLat")
      .query("lat", Shape::number(), "With lon, in place of bbox")
      .query("lon", Shape::number(), "With lat, in place of bbox")
      .query("minFree", Shape::whole(), "Near a point, only lots with this many free spaces")
      .query("limit", Shape::whole(1), "500 in a box and 10 near a point by default; at most 5,000")
      .answers(
          200,
          Shape::object().with("items", Shape::list(found)).maybe_with("total", Shape::whole()));
  api.route("GET /lots/{lot}", Access::any(), get_lot)
      .about("A lot and its counts")
      .command("lots show")
      .answers<Lot>();
  api.route("POST /lots/{lot}/bookings", Access::user(), book)
      .about("Book a space")
      .body<NewBooking>()
      .answers<Booking>(201)
      .refuses(409, "lot_full")
      .refuses(409, "lot_closed")
      .refuses(409, "plate_busy")
      .refuses(409, "too_many_bookings");
  paged(api.route("GET /bookings", Access::user(), get_history), Shape::text())
      .about("One's own bookings, newest first")
      .answers<BookingPage>();
  api.route("GET /bookings/{id:text}", Access::owner(), get_booking)
      .about("A booking")
      .command("bookings show")
      .answers<Booking>();
  api.route("DELETE /bookings/{id:text}", Access::owner(), cancel)
      .about("Cancel a booking")
      .command("bookings cancel")
      .answers<Booking>()
      .refuses(409, "booking_arrived")
      .refuses(409, "booking_completed")
      .refuses(409, "booking_expired");
  api.route("POST /bookings/{id:text}/payment", Access::role("payments"), pay)
      .about("Record that a booking is paid")
      .command("bookings pay")
      .body<Payment>()
      .answers<Booking>()
      .refuses(409, "already_paid")
      .refuses(409, "booking_cancelled")
      .refuses(409, "booking_expired");
  paged(api.route("GET /notifications", Access::user(), get_notifications), Shape::whole())
      .about("One's own notifications, newest first")
      .answers<NotificationPage>();

  api.topic<ParkingLot>(kLotStream, Topic::Delivery::kCurrentValue, Access::any())
      .about("A lot and its counts")
      .event<Lot>("lot");
  api.topic<Driver>(kNotificationStream, Topic::Delivery::kEveryEvent, Access::owner())
      .about("What happens to a user's bookings")
      .text_id()
      .event<Booking>("booking_paid")
      .event<Booking>("booking_arrived")
      .event<Booking>("booking_completed")
      .event<Booking>("booking_cancelled")
      .event<Booking>("booking_expired");
}

}  // namespace odeon::parking
