// The service's settings. docs/parking.md says what each means.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace odeon::parking {

struct Options {
  // A plate as a gate or a camera gives it, in its normal form. None if it was not read.
  std::optional<std::string> read_plate(std::string_view text) const;

  size_t hold_seconds = 900;
  size_t entry_seconds = 60;
  size_t bookings_per_user = 3;
  std::vector<std::string> unreadable_plates{"unknown", "unreadable", "unrecognized", "no plate",
                                             "none",    "null",       "не распознан"};
  // JSON pointers into a camera's body. The first that is there counts.
  std::vector<std::string> camera_plate{"/plate", "/plateNumber", "/plate_number", "/licensePlate",
                                        "/license_plate"};
  std::vector<std::string> camera_time{"/at", "/time", "/timestamp", "/dateTime"};
  std::vector<std::string> camera_id{"/eventId", "/event_id", "/uuid"};
  std::string tile_url;
  std::string tile_credit;
};

}  // namespace odeon::parking
