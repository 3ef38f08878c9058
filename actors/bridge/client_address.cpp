#include "actors/bridge/client_address.h"

#include <fmt/core.h>

#include <algorithm>

#include "config/settings.h"
#include "config/text.h"

namespace odeon::bridge {
namespace {

namespace ip = boost::asio::ip;

constexpr size_t kV6Bits = 128;
constexpr size_t kV4Bits = 32;

ip::address_v6 as_v6(const ip::address& address) {
  return address.is_v6() ? address.to_v6() : ip::make_address_v6(ip::v4_mapped, address.to_v4());
}

ip::address_v6 first_bits(const ip::address& address, size_t bits) {
  auto bytes = as_v6(address).to_bytes();
  for (unsigned char& byte : bytes) {
    const size_t kept = std::min<size_t>(bits, 8);
    byte &= 0xff00U >> kept;
    bits -= kept;
  }
  return ip::address_v6{bytes};
}

// Some proxies add the port, as in "192.0.2.1:4711" or "[2001:db8::1]:4711".
std::optional<ip::address> parse_address(std::string_view text) {
  if (text.starts_with('[')) {
    text = text.substr(1, text.find(']') - 1);
  } else if (std::count(text.begin(), text.end(), ':') == 1) {
    text = text.substr(0, text.find(':'));
  }
  boost::system::error_code error;
  const ip::address address = ip::make_address(text, error);
  return error ? std::nullopt : std::optional{address};
}

}  // namespace

TrustedProxies::TrustedProxies(const std::vector<std::string>& written) {
  for (const std::string_view network : written) {
    const size_t slash = network.find('/');
    const auto address = parse_address(network.substr(0, slash));
    const size_t width = address && address->is_v4() ? kV4Bits : kV6Bits;
    const auto bits =
        slash == std::string_view::npos ? width : parse_count(network.substr(slash + 1));
    if (!address || !bits || *bits > width) {
      throw config::Error{fmt::format(
          "http.trusted_proxies must list addresses or networks such as 10.0.0.0/8, not '{}'",
          network)};
    }
    const size_t v6_bits = *bits + kV6Bits - width;
    networks_.push_back({first_bits(*address, v6_bits), v6_bits});
  }
}

bool TrustedProxies::trusts(const ip::address& peer) const {
  return std::any_of(networks_.begin(), networks_.end(), [&](const Network& network) {
    return first_bits(peer, network.bits) == network.base;
  });
}

ip::address TrustedProxies::client(ip::address peer, std::string_view forwarded) const {
  for (auto hops = split(forwarded, ','); !hops.empty() && trusts(peer); hops.pop_back()) {
    const auto hop = parse_address(hops.back());
    if (!hop) break;
    peer = *hop;
  }
  return peer;
}

std::string rate_key(const ip::address& address) {
  const ip::address_v6 v6 = as_v6(address);
  if (v6.is_v4_mapped()) return ip::make_address_v4(ip::v4_mapped, v6).to_string();
  return first_bits(address, kV6Bits / 2).to_string();
}

}  // namespace odeon::bridge
