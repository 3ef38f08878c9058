#include "actors/bridge/client_address.h"

#include <gtest/gtest.h>

#include "config/settings.h"

namespace odeon::bridge {
namespace {

using boost::asio::ip::make_address;

std::string client(const char* peer, std::string_view forwarded) {
  const TrustedProxies proxies{{"10.0.0.0/8"}};
  return proxies.client(make_address(peer), forwarded).to_string();
}

TEST(TrustedProxies, ANetworkEndsAtItsLastBitInEitherFamily) {
  const TrustedProxies proxies{{"172.17.1.1/12", "192.0.2.1", "2001:db8::/33"}};
  for (const char* inside :
       {"172.16.0.0", "172.31.255.255", "192.0.2.1", "::ffff:192.0.2.1", "2001:db8:7fff::1"}) {
    EXPECT_TRUE(proxies.trusts(make_address(inside))) << inside;
  }
  for (const char* outside :
       {"172.15.255.255", "172.32.0.0", "192.0.2.0", "::192.0.2.1", "2001:db8:8000::"}) {
    EXPECT_FALSE(proxies.trusts(make_address(outside))) << outside;
  }
}

TEST(TrustedProxies, TheClientIsTheLastAddressThatATrustedProxyWrote) {
  EXPECT_EQ(client("192.0.2.1", "198.51.100.1"), "192.0.2.1");
  EXPECT_EQ(client("10.0.0.1", ""), "10.0.0.1");
  EXPECT_EQ(client("10.0.0.1", "198.51.100.1, 10.0.0.3, 192.0.2.1, 10.0.0.2"), "192.0.2.1");
  EXPECT_EQ(client("10.0.0.1", "198.51.100.1, unknown, 10.0.0.2"), "10.0.0.2");
}

TEST(TrustedProxies, AForwardedAddressMayHaveAPort) {
  EXPECT_EQ(client("10.0.0.1", "192.0.2.1:4711"), "192.0.2.1");
  EXPECT_EQ(client("10.0.0.1", "[2001:db8::1]:4711"), "2001:db8::1");
}

TEST(TrustedProxies, AMalformedNetworkIsRefused) {
  for (const char* network : {"proxy", "10.0.0/8", "10.0.0.0/", "10.0.0.0/33", "::/129"}) {
    EXPECT_THROW(TrustedProxies{{network}}, config::Error) << network;
  }
}

TEST(RateKey, IsAnIpv4AddressOrTheFirstHalfOfAnIpv6One) {
  EXPECT_EQ(rate_key(make_address("192.0.2.1")), "192.0.2.1");
  EXPECT_EQ(rate_key(make_address("::ffff:192.0.2.1")), "192.0.2.1");
  EXPECT_EQ(rate_key(make_address("2001:db8:1:3:ffff::1")), "2001:db8:1:3::");
}

}  // namespace
}  // namespace odeon::bridge
