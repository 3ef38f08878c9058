#include "actors/bridge/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/url/parse.hpp>

#include "config/text.h"

namespace odeon::bridge {
namespace {

std::string canonical_origin(const std::string& written) {
  const auto url = boost::urls::parse_uri(written);
  if (!url || url->encoded_host().empty() || url->encoded_path().size() > 1 || url->has_query() ||
      written.find_first_of("*;'") != std::string::npos) {
    throw config::Error{fmt::format(
        "http.origins must list origins such as https://example.org, not '{}'", written)};
  }
  const std::string scheme = lower_ascii(url->scheme());
  std::string origin = scheme + "://" + lower_ascii(url->encoded_host());
  if (url->has_port() && url->port_number() != (scheme == "https" ? 443 : 80)) {
    origin += fmt::format(":{}", url->port_number());
  }
  return origin;
}

}  // namespace

void Options::bind(config::Settings& settings) {
  settings.text("listen", listen);
  settings.text("tls.certificate", tls.certificate);
  settings.text("tls.key", tls.key);
  settings.flag("auth.guests", guests);
  settings.flag("auth.trust_old_secret", trusts_old_secret);
  settings.text("auth.provider.keys", provider.keys);
  settings.text("auth.provider.issuer", provider.issuer);
  settings.text("auth.provider.audience", provider.audience);
  settings.text("auth.provider.roles", provider.roles);
  settings.list("http.origins", origins);
  settings.list("http.trusted_proxies", trusted_proxies);
  settings.text("http.address_header", address_header);
  settings.size("memory.buffers", buffer_bytes, {kMiB});
  settings.flag("limits.rate", limits_rate);
  settings.count("limits.requests_per_second", requests_per_second, {1, 1'000'000});
  settings.count("limits.guests_per_minute", guests_per_minute, {1, 1'000'000});
  settings.count("limits.connections", connections, {});
  settings.count("limits.subscriptions", subscriptions, {1, 10'000});
  settings.size("limits.body", body_bytes, {64, 64 * kMiB});
  settings.size("limits.headers", header_bytes, {256, 60 * kKiB});
  settings.count("limits.json_depth", json_depth, {2, 256});
  settings.size("limits.lag", lag_bytes, {kKiB});
  settings.duration("limits.request_time", request_time);
  settings.duration("limits.idle_time", idle_time);
  settings.duration("limits.stall_time", stall_time);
}

void Options::finish() {
  for (std::string& origin : origins) origin = canonical_origin(origin);
  if (tls.certificate.empty() != tls.key.empty()) {
    throw config::Error{"TLS needs both tls.certificate and tls.key"};
  }
  if (provider.keys.empty() != provider.issuer.empty() ||
      provider.keys.empty() != provider.audience.empty()) {
    throw config::Error{
        "an identity provider needs all of auth.provider.keys, .issuer and .audience"};
  }
  if (!provider.roles.starts_with('/')) {
    throw config::Error{fmt::format(
        "auth.provider.roles must be a JSON pointer, such as /realm_access/roles, not '{}'",
        provider.roles)};
  }
}

bool Options::allows_origin(std::string_view origin) const {
  return std::find(origins.begin(), origins.end(), origin) != origins.end();
}

}  // namespace odeon::bridge
