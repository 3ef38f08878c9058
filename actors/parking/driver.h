// One user's bookings in all lots, and their notifications. It is a copy that lots keep up to date,
// and no booking waits for it.
#pragma once

#include "actors/parking/parking.pb.h"
#include "runtime/entity.h"

namespace odeon::parking {

constexpr std::string_view kNotificationStream = "notifications";

class Driver : public Entity<DriverState> {
 public:
  static constexpr std::string_view kKind = "driver";
  using Commands = CommandList<Track, GetHistory, GetNotifications, ReadStream>;

  void on(Turn& turn, const Track& change);
  Result<BookingPage> on(Turn& turn, const GetHistory& request);
  Result<NotificationPage> on(Turn& turn, const GetNotifications& request);
  Result<StreamPage> on(Turn& turn, const ReadStream& request);
};

}  // namespace odeon::parking
