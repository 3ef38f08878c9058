#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace odeon::config {

// An address as an operator writes it: "127.0.0.1:8080", "[::1]:8080" or "example.org:8080".
struct HostPort {
  // `key` names the setting, for the Error that this throws.
  static HostPort parse(std::string_view key, std::string_view written);

  std::string text() const;

  std::string host;  // With no brackets.
  uint16_t port = 0;
};

}  // namespace odeon::config
