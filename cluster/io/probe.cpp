#include "cluster/io/probe.h"

#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <memory>

namespace odeon::cluster {

bool accepts_connections(const config::HostPort& address, Duration timeout) {
  const addrinfo wanted{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &wanted, &found) !=
      0) {
    return false;
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner{found, freeaddrinfo};
  const timeval limit{timeout.count() / 1000, timeout.count() % 1000 * 1000};
  bool connected = false;
  for (; found != nullptr && !connected; found = found->ai_next) {
    const int probe = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    // On Linux this bounds connect() too.
    setsockopt(probe, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
    connected = connect(probe, found->ai_addr, found->ai_addrlen) == 0;
    close(probe);
  }
  return connected;
}

}  // namespace odeon::cluster
