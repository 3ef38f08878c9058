#include "config/host_port.h"

#include <fmt/core.h>

#include "config/settings.h"

namespace odeon::config {

HostPort HostPort::parse(std::string_view key, std::string_view written) {
  const size_t colon = written.rfind(':');
  std::string_view host = written.substr(0, colon);
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  const bool one_colon = colon != std::string_view::npos && colon == written.find(':');
  const uint64_t port = parse_count(written.substr(colon + 1)).value_or(UINT64_MAX);
  if (host.empty() || !(bracketed || one_colon) || port > UINT16_MAX) {
    throw Error{
        fmt::format("{} must be HOST:PORT, such as 127.0.0.1:8080, not '{}'", key, written)};
  }
  return {std::string{host}, static_cast<uint16_t>(port)};
}

std::string HostPort::text() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

}  // namespace odeon::config
