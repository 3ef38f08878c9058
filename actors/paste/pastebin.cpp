#include "actors/paste/pastebin.h"

#include "actors/paste/paste.h"
#include "actors/paste/routes.h"
#include "actors/service/secrets.h"
#include "config/log.h"
#include "config/periodic.h"
#include "config/text.h"

namespace odeon::paste {
namespace {

constexpr Duration kChorePeriod = std::chrono::seconds{2};

constexpr std::string_view kSample = R"(#!/usr/bin/env bash
# Welcome to the pastebin. Click a line's number for a link to that line.

curl --data-binary @notes.txt "$ODEON_URL/p?expires=10m"
curl -F file=@notes.txt "$ODEON_URL/p?burn=true"

echo "Markup stays text: <script>alert(1)</script>"
)";

std::string checked_public_url(std::string url) {
  while (url.ends_with('/')) url.pop_back();
  const bool has_scheme = url.starts_with("http://") || url.starts_with("https://");
  if (url.empty() ||
      (has_scheme && url.find_first_of(" ?#") == std::string::npos && printable(url) == url)) {
    return url;
  }
  throw config::Error{"paste.public_url must be a URL such as https://paste.example.org"};
}

class Pastebin : public Service {
 public:
  std::string_view name() const override { return "paste"; }

  void bind(config::Settings& settings) override {
    settings.size("paste.max_size", options_.max_bytes, {1, 8 * kMiB});
    settings.size("paste.max_total", options_.max_total_bytes, {});
    settings.size("paste.disk_reserve", options_.disk_reserve_bytes, {0});
    settings.size("paste.cache", options_.cache_bytes, {0});
    settings.count("paste.misses_per_minute", options_.misses_per_minute, {1, 1'000'000});
    settings.duration("paste.max_age", options_.max_age);
    settings.flag("paste.token_to_create", options_.token_to_create);
    settings.flag("paste.token_to_read", options_.token_to_read);
    settings.text("paste.public_url", options_.public_url);
  }

  void declare(Kinds& kinds) override { declare_kinds(kinds, options_.max_age); }

  void declare(Api& api) override {
    options_.public_url = checked_public_url(options_.public_url);
    desk_ = std::make_unique<Desk>(options_);
    declare_reading(api, *desk_);
    declare_creating(api, *desk_);
    declare_deleting(api, *desk_);
    declare_table(api);
    api.page("paste");
  }

  void start(Backstage& backstage) override {
    backstage_ = &backstage;
    check_disk();
    chores_ = every(kChorePeriod, "odeon-paste", [this](const std::stop_token& /*stop*/) {
      send_hits();
      check_disk();
    });
  }

  std::vector<Call> demo_data() const override {
    Create create;
    create.set_text(std::string{kSample});
    create.set_delete_token(to_hex(random_bytes(16)));
    return {Call::to({Paste::kKind, "Welcome"}, create, Mode::kWrite)};
  }

  void stop() override {
    chores_ = {};
    send_hits();
  }

 private:
  void send_hits() {
    desk_->hits.send([this](Call call) { return backstage_->call(std::move(call)).get(); });
  }

  void check_disk() {
    std::error_code unknown;  // Then the space is given as the greatest number.
    const auto space = std::filesystem::space(backstage_->data_directory(), unknown);
    const bool is_low = space.available < options_.disk_reserve_bytes;
    if (desk_->is_disk_low.exchange(is_low) != is_low && is_low) {
      log::warn("less than paste.disk_reserve is free, so new pastes are refused");
    }
  }

  Options options_;
  std::unique_ptr<Desk> desk_;
  Backstage* backstage_ = nullptr;
  std::jthread chores_;
};

}  // namespace

std::unique_ptr<Service> make_service() { return std::make_unique<Pastebin>(); }

}  // namespace odeon::paste
