#include "actors/parking/camera_body.h"

#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "actors/service/json_reader.h"
#include "actors/service/secrets.h"
#include "config/text.h"

namespace odeon::parking {
namespace {

namespace json = boost::json;

constexpr size_t kMaxDepth = 32;
constexpr size_t kIdBytes = 16;

// The first of the members that is there, as text.
std::optional<std::string> find_text(const json::value& body,
                                     const std::vector<std::string>& pointers) {
  for (const std::string& pointer : pointers) {
    json::error_code absent;
    const json::value* value = body.find_pointer(pointer, absent);
    if (value == nullptr || value->is_structured()) continue;
    if (value->is_null()) return "";
    return value->is_string() ? std::string{trim(value->get_string())} : json::serialize(*value);
  }
  return std::nullopt;
}

// It only orders events, so one with no zone can be read as UTC.
std::optional<Time> read_time(std::string text) {
  constexpr double kFirstMillis = 1e11;  // As seconds, it would be in the year 5138.
  constexpr double kLastMillis = 1e14;
  char* end = nullptr;
  if (const double number = std::strtod(text.c_str(), &end); !text.empty() && *end == '\0') {
    if (!(number > 0 && number < kLastMillis)) return std::nullopt;
    return from_millis(static_cast<int64_t>(number < kFirstMillis ? number * 1000 : number));
  }
  std::replace(text.begin(), text.end(), ' ', 'T');
  const auto time = parse_time(text);
  return time ? time : parse_time(text + 'Z');
}

}  // namespace

Result<Report> read_camera_body(std::string_view body, const Camera& camera,
                                const Options& options) {
  JsonParser parser{kMaxDepth};
  const auto json = parser.parse(body);
  if (!json) return Refused{json.error()};
  // Taking a heartbeat for an unread car would fill the lot.
  const auto plate = find_text(**json, options.camera_plate);
  if (!plate) {
    return invalid(fmt::format("the body has none of {}: see the setting parking.camera.plate",
                               fmt::join(options.camera_plate, ", ")));
  }

  Report report;
  report.set_by("camera " + camera.name());
  NewEvent& event = *report.mutable_event();
  event.set_type(camera.type());
  if (auto read = options.read_plate(*plate)) event.set_plate(std::move(*read));
  const std::string time = find_text(**json, options.camera_time).value_or("");
  if (const auto at = read_time(time)) event.set_camera_at(to_millis(*at));

  std::string identity = find_text(**json, options.camera_id).value_or("");
  if (identity.empty() && !time.empty()) identity = *plate + '\n' + time;
  // With no id and no time, tomorrow's visit has the same body as today's. A plate that is read
  // twice does no harm, and for the others a resend is told by its coming at once.
  if (identity.empty() && !event.has_plate()) {
    identity = body;
    report.set_id_is_brief(true);
  }
  if (!identity.empty()) {
    const std::string hash = keyed_hash(camera.name(), identity);
    event.set_id(camera.name() + '/' + to_hex(hash.substr(0, kIdBytes)));
  }
  return report;
}

}  // namespace odeon::parking
