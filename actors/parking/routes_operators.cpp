// Setting lots up, and seeing and correcting what has happened in them.

#include <fmt/core.h>

#include <set>

#include "actors/parking/limits.h"
#include "actors/parking/lot.h"
#include "actors/parking/map/geometry.h"
#include "actors/parking/routes.h"
#include "actors/service/csv.h"
#include "actors/service/fan_out.h"
#include "actors/service/json_writer.h"

namespace odeon::parking {
namespace {

constexpr int kMaxGone = 500;
constexpr uint64_t kMaxExportRows = 200'000;
constexpr uint64_t kExportRowsPerRead = 1000;

Result<void> check_count(const std::string& name, uint32_t count) {
  if (count <= kMaxCapacity) return {};
  return invalid(fmt::format("{} must be from 0 to {}", name, kMaxCapacity));
}

// `path` leads to the plan within the body.
Result<void> check_plan(const LotPlan& plan, const std::string& path) {
  if (!is_on_earth({plan.lat(), 0})) return invalid(path + "lat must be from -90 to 90");
  if (!is_on_earth({0, plan.lon()})) return invalid(path + "lon must be from -180 to 180");
  return check_count(path + "capacity", plan.capacity()).and_then([&] {
    return check_text(path + "name", plan.name());
  });
}

Task put_lot(Request& request) {
  SetUp set_up;
  *set_up.mutable_plan() = request.body<LotPlan>();
  co_await check_plan(set_up.plan(), "");
  set_up.set_by(request.user().user);
  co_return ok(co_await request.write<ParkingLot>(request.path("lot"), set_up));
}

Result<void> check_plans(const LotPlans& plans) {
  if (plans.items_size() > kMaxLotsPerRequest) {
    return too_large(fmt::format("items must have at most {} lots", kMaxLotsPerRequest));
  }
  std::set<std::string_view> ids;
  for (const LotPlan& plan : plans.items()) {
    const std::string path = fmt::format("items[{}].", ids.size());
    auto valid = check_id(path + "id", plan.id()).and_then([&] { return check_plan(plan, path); });
    if (!valid) return valid;
    if (!ids.insert(plan.id()).second) return invalid(path + "id is that of an earlier item");
  }
  return {};
}

Task import_lots(Request& request) {
  const auto& plans = request.body<LotPlans>();
  co_await check_plans(plans);
  Import one;
  one.mutable_set_up()->set_by(request.user().user);
  FanOut<Imported> writes{request};
  for (const LotPlan& plan : plans.items()) {
    *one.mutable_set_up()->mutable_plan() = plan;
    writes.add<ParkingLot>(plan.id(), one, Mode::kWrite);
  }
  const std::vector<Imported> imported = co_await writes;
  ImportedList outcomes;
  outcomes.mutable_items()->Add(imported.begin(), imported.end());
  co_return ok(outcomes);
}

Task correct(Request& request) {
  Correct& correction = request.body<Correct>();
  co_await check_count("occupied", correction.occupied());
  co_await check_text("reason", correction.reason());
  if (correction.gone_size() > kMaxGone) {
    co_return too_large(fmt::format("gone must have at most {} plates", kMaxGone));
  }
  for (std::string& plate : *correction.mutable_gone()) {
    plate = co_await check_plate("each of gone", plate);
  }
  correction.set_by(request.user().user);
  co_return ok(co_await request.write<ParkingLot>(request.path("lot"), correction));
}

Task list_cars(Request& request) {
  ListCars list;
  list.set_cursor(std::string{request.query("cursor").value_or("")});
  co_return ok(co_await request.read<ParkingLot>(request.path("lot"), list, Mode::kReadOrStale));
}

Task list_log(Request& request) {
  const std::string_view sort = request.query("sort").value_or("desc");
  if (sort != "asc" && sort != "desc") co_return invalid("sort must be asc or desc");
  const auto cursor = co_await request.query_number("cursor");
  ListLog list;
  if (cursor) list.set_cursor(*cursor);
  list.set_page_size(co_await page_size(request));
  list.set_oldest_first(sort == "asc");
  co_return ok(co_await request.read<ParkingLot>(request.path("lot"), list, Mode::kReadOrStale));
}

std::string time_cell(int64_t millis) { return time_text(from_millis(millis)); }

void add_row(CsvWriter& csv, const LogEntry& entry) {
  csv.add_row({std::to_string(entry.seq()), time_cell(entry.logged_at()), entry.type(),
               entry.detail(), entry.plate(), entry.booking_id(), entry.by(), entry.event_id(),
               entry.has_camera_at() ? time_cell(entry.camera_at()) : "",
               std::to_string(entry.capacity()), std::to_string(entry.held()),
               std::to_string(entry.occupied())});
}

CsvWriter start_csv() {
  CsvWriter csv;
  csv.add_row({"seq", "at", "type", "detail", "plate", "bookingId", "by", "eventId", "cameraAt",
               "capacity", "held", "occupied"});
  return csv;
}

Task export_log(Request& request) {
  const std::string& lot = request.path("lot");
  const auto from = co_await request.query_number("from", 1);
  const auto to = co_await request.query_number("to", 1);
  ListLog list;
  list.set_page_size(1);
  const LogPage newest = co_await request.read<ParkingLot>(lot, list);
  const uint64_t last = std::min(to.value_or(UINT64_MAX), newest.items(0).seq());
  uint64_t done = from.value_or(1) - 1;
  if (last > done + kMaxExportRows) {
    co_return too_large(
        fmt::format("the log has entries 1 to {}, and a file at most {}: choose with from and to",
                    newest.items(0).seq(), kMaxExportRows));
  }

  CsvWriter csv = start_csv();
  list.set_oldest_first(true);
  for (; done < last; done += list.page_size()) {
    list.set_cursor(done);
    list.set_page_size(std::min(kExportRowsPerRead, last - done));
    const LogPage page = co_await request.read<ParkingLot>(lot, list);
    for (const LogEntry& entry : page.items()) add_row(csv, entry);
  }
  co_return std::move(csv).into_response(lot + "-events.csv");
}

}  // namespace

void declare_operator_routes(Api& api) {
  const Access admin = Access::role(kAdmin);
  api.route("PUT /lots/{lot}", admin, put_lot)
      .about("Set a lot up, or change it")
      .command("lots set")
      .body<LotPlan>({"id"})
      .answers<Lot>();
  api.route("POST /lots", admin, import_lots)
      .about("Set many lots up")
      .body<LotPlans>()
      .body_limit(kMiB)
      .answers<ImportedList>();
  api.route("POST /lots/{lot}/corrections", admin, correct)
      .about("Correct a lot's count of cars")
      .command("lots correct")
      .body<Correct>({"by"})
      .answers<Lot>();

  const Access gate = Access::role(kGate, "lot");
  api.route("GET /lots/{lot}/cars", gate, list_cars)
      .about("The cars that are in a lot, or have a space held")
      .command("lots cars")
      .query("cursor", Shape::text(), "The nextCursor of the page before")
      .answers<CarPage>();
  paged(api.route("GET /lots/{lot}/events", gate, list_log), Shape::whole())
      .about("A page of a lot's log")
      .command("lots log")
      .query("sort", Shape::one_of({"desc", "asc"}), "Newest first by default")
      .answers<LogPage>();
  api.route("GET /lots/{lot}/events.csv", gate, export_log)
      .about("A lot's log as a spreadsheet")
      .query("from", Shape::whole(1), "The first seq")
      .query("to", Shape::whole(1), "The last seq")
      .answers(200, kCsvType);
}

}  // namespace odeon::parking
