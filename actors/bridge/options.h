// The bridge's settings. docs/settings.md says what each means.
#pragma once

#include <string>
#include <vector>

#include "config/settings.h"

namespace odeon::bridge {

struct Options {
  // Paths of PEM files.
  struct Tls {
    std::string certificate;
    std::string key;
  };

  struct Provider {
    std::string keys;  // A path. Empty if there is no provider.
    std::string issuer;
    std::string audience;
    std::string roles = "/roles";
  };

  void bind(config::Settings& settings);
  // Checks what the bindings cannot, and puts origins in the form that browsers send.
  void finish();

  bool allows_origin(std::string_view origin) const;
  bool uses_tls() const { return !tls.certificate.empty(); }

  std::string listen = "127.0.0.1:8080";
  Tls tls;
  bool guests = false;
  bool trusts_old_secret = false;
  Provider provider;
  std::vector<std::string> origins;
  std::vector<std::string> trusted_proxies;
  std::string address_header = "X-Forwarded-For";
  size_t buffer_bytes = 256 * kMiB;

  bool limits_rate = true;
  size_t requests_per_second = 100;
  size_t guests_per_minute = 60;
  size_t connections = SIZE_MAX;  // Lowered to what the descriptor limit allows.
  size_t subscriptions = 100;
  size_t body_bytes = 64 * kKiB;
  size_t header_bytes = 16 * kKiB;
  size_t json_depth = 32;
  size_t lag_bytes = 8 * kMiB;
  Duration request_time = std::chrono::seconds{10};
  Duration idle_time = std::chrono::seconds{60};
  Duration stall_time = std::chrono::seconds{30};
};

}  // namespace odeon::bridge
