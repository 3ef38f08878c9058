// What barriers and cameras ask and report, and the keys of the cameras.

#include <fmt/core.h>

#include "actors/parking/camera_body.h"
#include "actors/parking/lot.h"
#include "actors/parking/routes.h"
#include "actors/service/secrets.h"
#include "config/text.h"

namespace odeon::parking {
namespace {

// A camera's key is LOT~NAME~SECRET. The lot keeps only its hash.
constexpr char kKeySeparator = '~';
constexpr size_t kSecretBytes = 16;
constexpr size_t kMaxCameraName = 64;
// Many cameras put a picture in the body.
constexpr size_t kMaxCameraBody = kMiB;

std::string hash_of(std::string_view key) { return keyed_hash(key, "camera"); }

Task request_entry(Request& request, const Options& options) {
  RequestEntry ask;
  const auto plate = options.read_plate(request.body<RequestEntry>().plate());
  if (plate) ask.set_plate(*plate);
  ask.set_by(request.user().user);
  co_return ok(co_await request.write<ParkingLot>(request.path("lot"), ask));
}

Task report_event(Request& request, const Options& options) {
  Report report;
  NewEvent& event = *report.mutable_event() = request.body<NewEvent>();
  co_await check_id("id", event.id());
  const auto plate = options.read_plate(event.plate());
  plate ? event.set_plate(*plate) : event.clear_plate();
  report.set_by(request.user().user);
  co_return ok(co_await request.write<ParkingLot>(request.path("lot"), report, Mode::kWriteOrPend));
}

// The key is checked by a read of its own, so that a cut-off node keeps no event from a stranger.
Task take_webhook(Request& request, const Options& options) {
  const std::vector<std::string> parts = split(request.path("key"), kKeySeparator);
  if (parts.size() != 3) co_return forbidden("no camera has this key");
  FindCamera find;
  find.set_name(parts[1]);
  find.set_key_hash(hash_of(request.path("key")));
  const Camera camera = co_await request.read<ParkingLot>(parts[0], find, Mode::kReadOrStale);
  const Report report = co_await read_camera_body(request.raw_body(), camera, options);
  co_return ok(co_await request.write<ParkingLot>(parts[0], report, Mode::kWriteOrPend));
}

Task add_camera(Request& request) {
  const std::string& lot = request.path("lot");
  Camera camera;
  camera.set_name(request.path("name"));
  camera.set_type(request.body<NewCamera>().type());
  if (camera.name().size() > kMaxCameraName) {
    co_return invalid(fmt::format("name must be at most {} characters", kMaxCameraName));
  }
  const std::string secret = keyed_hash(request.new_id(), lot + kKeySeparator + camera.name());
  const std::string key = fmt::format("{1}{0}{2}{0}{3}", kKeySeparator, lot, camera.name(),
                                      to_hex(secret.substr(0, kSecretBytes)));
  AddCamera add;
  *add.mutable_camera() = camera;
  add.set_key_hash(hash_of(key));
  add.set_by(request.user().user);
  co_await request.write<ParkingLot>(lot, add);
  camera.set_key(key);
  co_return ok(camera);
}

Task remove_camera(Request& request) {
  RemoveCamera remove;
  remove.set_name(request.path("name"));
  remove.set_by(request.user().user);
  co_await request.write<ParkingLot>(request.path("lot"), remove);
  co_return no_content();
}

Task list_cameras(Request& request) {
  co_return ok(co_await request.read<ParkingLot>(request.path("lot"), ListCameras{}));
}

}  // namespace

void declare_barrier_routes(Api& api, const Options& options) {
  const auto with_options = [&options](auto handler) {
    return [&options, handler](Request& request) { return handler(request, options); };
  };
  const Access gate = Access::role(kGate, "lot");
  api.route("POST /lots/{lot}/entry-requests", gate, with_options(request_entry))
      .about("Ask whether a car may enter")
      .body<RequestEntry>({"by"})
      .answers<EntryAnswer>();
  api.route("POST /lots/{lot}/events", gate, with_options(report_event))
      .about("Report that a car came in or went out")
      .body<NewEvent>()
      .answers<Lot>()
      .may_pend();
  api.route("POST /cameras/{key:text}", Access::any(), with_options(take_webhook))
      .about("Take a camera's own report, by the camera's key")
      .raw_body()
      .body_limit(kMaxCameraBody)
      .answers<Lot>()
      .may_pend();

  const Access admin = Access::role(kAdmin);
  api.route("GET /lots/{lot}/cameras", admin, list_cameras)
      .about("A lot's cameras")
      .command("cameras list")
      .answers<CameraList>();
  api.route("PUT /lots/{lot}/cameras/{name}", admin, add_camera)
      .about("Add a camera, or give it a new key")
      .command("cameras add")
      .body<NewCamera>()
      .answers<Camera>()
      .refuses(409, "too_many_cameras");
  api.route("DELETE /lots/{lot}/cameras/{name}", admin, remove_camera)
      .about("Remove a camera")
      .command("cameras remove")
      .answers_nothing();
}

}  // namespace odeon::parking
