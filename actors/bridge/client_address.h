// Who a request is from, when it has no token.
#pragma once

#include <boost/asio/ip/address.hpp>
#include <string>
#include <vector>

namespace odeon::bridge {

class TrustedProxies {
 public:
  // Addresses, and networks as in "10.0.0.0/8". Throws config::Error.
  explicit TrustedProxies(const std::vector<std::string>& written);

  bool trusts(const boost::asio::ip::address& peer) const;

  // The client behind `peer`, given the list that proxies have added to. Anyone can write the start
  // of that list, so it is read from the end, and only for as long as its writer is trusted.
  boost::asio::ip::address client(boost::asio::ip::address peer, std::string_view forwarded) const;

 private:
  struct Network {
    boost::asio::ip::address_v6 base;
    size_t bits;
  };

  std::vector<Network> networks_;
};

// An IPv4 address, or the /64 of an IPv6 one, as one customer usually has all of that.
std::string rate_key(const boost::asio::ip::address& address);

}  // namespace odeon::bridge
