#include "actors/parking/driver.h"

#include <fmt/core.h>

#include "actors/parking/paging.h"

namespace odeon::parking {
namespace {

constexpr char kHistory = 'h';        // By place: Track.
constexpr char kNotifications = 'n';  // By seq: Notification.

// Sorts by the time of booking. It is also the cursor.
std::string place_in_history(const Track& track) {
  const Booking& booking = track.booking();
  return fmt::format("{:011x}{:014x}{}", booking.created_at(), track.asked_micros(), booking.id());
}

Event event_of(const Notification& notification) {
  return make_event(kNotificationStream, notification.seq(), notification.type(),
                    notification.data());
}

}  // namespace

void Driver::on(Turn& turn, const Track& change) {
  turn.put(row(kHistory, place_in_history(change)), change);
  if (change.notification().empty()) return;

  state_.set_last_seq(state_.last_seq() + 1);
  Notification notification;
  notification.set_seq(state_.last_seq());
  notification.set_type(change.notification());
  *notification.mutable_data() = change.booking();
  turn.put(row(kNotifications, notification.seq()), notification);
  turn.publish(event_of(notification));
}

Result<BookingPage> Driver::on(Turn& turn, const GetHistory& request) {
  Rows rows = Rows::in(kHistory).descending();
  if (!request.cursor().empty()) rows = std::move(rows).before(row(kHistory, request.cursor()));
  BookingPage page;
  std::string last;
  turn.scan<Track>(rows, [&](Track track) {
    if (static_cast<uint32_t>(page.items_size()) == request.page_size()) {
      page.set_next_cursor(last);
      return false;
    }
    last = place_in_history(track);
    *page.add_items() = std::move(*track.mutable_booking());
    return true;
  });
  return page;
}

Result<NotificationPage> Driver::on(Turn& turn, const GetNotifications& request) {
  const auto cursor = request.has_cursor() ? std::optional{request.cursor()} : std::nullopt;
  return page_by_seq<NotificationPage>(turn, kNotifications, cursor, request.page_size(),
                                       /*oldest_first=*/false);
}

Result<StreamPage> Driver::on(Turn& turn, const ReadStream& request) {
  StreamPage page;
  page.set_owner(std::string{turn.id()});
  page.set_first(1);
  page.set_last(state_.last_seq());
  const auto missed = page_by_seq<NotificationPage>(turn, kNotifications, request.after(),
                                                    request.limit(), /*oldest_first=*/true);
  for (const Notification& notification : missed.items()) {
    *page.add_events() = event_of(notification);
  }
  return page;
}

}  // namespace odeon::parking
