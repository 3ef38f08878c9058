#include "actors/parking/parking.h"

#include <fmt/core.h>

#include "actors/parking/demo.h"
#include "actors/parking/driver.h"
#include "actors/parking/import/command.h"
#include "actors/parking/import/gdal_program.h"
#include "actors/parking/lot.h"
#include "actors/parking/map/atlas.h"
#include "actors/parking/map/cell.h"
#include "actors/parking/routes.h"
#include "actors/service/json_writer.h"
#include "actors/service/unicode.h"

namespace odeon::parking {
namespace {

constexpr size_t kSecondsInAYear = 365 * 24 * 3600;

// What a content security policy calls the server of a tile URL.
std::string tile_source(const std::string& url) {
  const size_t host = url.starts_with("https://") ? 8 : url.starts_with("http://") ? 7 : 0;
  if (host == 0 && url.starts_with('/') && !url.starts_with("//")) return "";
  std::string source = url.substr(0, url.find('/', host));
  const bool has_subdomains = source.substr(host).starts_with("{s}.");
  if (has_subdomains) source.replace(host, 3, "*");
  constexpr std::string_view kOfAHost =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-:";
  if (host == 0 || source.size() == host ||
      source.find_first_not_of(kOfAHost, host + (has_subdomains ? 1 : 0)) != std::string::npos) {
    throw config::Error{fmt::format(
        "parking.tile_url must be like https://example.org/{{z}}/{{x}}/{{y}}.png, not '{}'", url)};
  }
  return source;
}

void check_options(const Options& options) {
  for (const auto* list : {&options.camera_plate, &options.camera_time, &options.camera_id}) {
    for (const std::string& pointer : *list) {
      if (pointer.starts_with('/') && is_utf8(pointer)) continue;
      throw config::Error{fmt::format(
          "parking.camera takes JSON pointers, such as /results/0/plate, not '{}'", pointer)};
    }
  }
  const auto& words = options.unreadable_plates;
  if (!std::all_of(words.begin(), words.end(), is_utf8) ||
      !is_utf8(options.tile_url + options.tile_credit)) {
    throw config::Error{"the settings of parking must be UTF-8"};
  }
}

Finding examine_gdal() {
  try {
    if (run_gdal({"ogr2ogr", "--version"}).succeeded) {
      return {Finding::Grade::kSound, "gdal", "ready for `odeon lots import`"};
    }
  } catch (const std::runtime_error&) {  // It is not installed.
  }
  return {Finding::Grade::kDoubtful, "gdal", "`odeon lots import` cannot run ogr2ogr",
          "apt install gdal-bin"};
}

Task answer_with(const PageSettings& settings) { co_return ok(settings); }

class Parking : public Service {
 public:
  std::string_view name() const override { return "parking"; }

  std::vector<Command> commands() override { return {import_command()}; }

  void bind(config::Settings& settings) override {
    settings.count("parking.hold_seconds", options_.hold_seconds, {1, kSecondsInAYear});
    settings.count("parking.entry_seconds", options_.entry_seconds, {1, 3600});
    settings.count("parking.bookings_per_user", options_.bookings_per_user, {});
    settings.list("parking.unreadable_plates", options_.unreadable_plates);
    settings.list("parking.camera.plate", options_.camera_plate);
    settings.list("parking.camera.time", options_.camera_time);
    settings.list("parking.camera.id", options_.camera_id);
    settings.text("parking.tile_url", options_.tile_url);
    settings.text("parking.tile_credit", options_.tile_credit);
  }

  void declare(Kinds& kinds) override {
    using std::chrono::seconds;
    kinds.add<ParkingLot>(Rules{seconds{options_.hold_seconds}, seconds{options_.entry_seconds},
                                options_.bookings_per_user});
    kinds.add<Driver>();
    kinds.add<Cell>(Cell::Describe{append_json});
    kinds.add<Atlas>();
  }

  void declare(Api& api) override {
    check_options(options_);
    declare_driver_routes(api);
    declare_barrier_routes(api, options_);
    declare_operator_routes(api);

    std::string images = "img-src 'self' data:";
    if (!options_.tile_url.empty()) {
      images += " " + tile_source(options_.tile_url);
      page_settings_.set_tile_url(options_.tile_url);
    }
    if (!options_.tile_credit.empty()) page_settings_.set_tile_credit(options_.tile_credit);
    api.route("GET /parking", Access::any(),
              [this](Request&) { return answer_with(page_settings_); })
        .about("Where the map's tiles come from")
        .answers<PageSettings>();
    api.page("parking", images);
  }

  std::vector<Call> demo_data() const override { return demo_lots(); }

  std::vector<Finding> examine(const Site& /*site*/) override { return {examine_gdal()}; }

 private:
  Options options_;
  PageSettings page_settings_;
};

}  // namespace

std::unique_ptr<Service> make_service() { return std::make_unique<Parking>(); }

}  // namespace odeon::parking
