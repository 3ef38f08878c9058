#include "actors/bridge/listener.h"

#include <fmt/core.h>

#include <boost/asio/post.hpp>

#include "actors/bridge/descriptors.h"
#include "actors/bridge/protocols.h"
#include "config/host_port.h"
#include "config/log.h"

namespace odeon::bridge {
namespace {

using boost::asio::ip::tcp;
using boost::system::error_code;

constexpr Duration kPauseAfterError{100};
// What a stalled client may hold in the kernel, beyond what is in flight.
constexpr int kMaxUnsentBytes = 512 * kKiB;

void turn_away(Socket& socket) {
  static const Response kFull = problem(overloaded("the node has too many connections").value());
  send_some(socket.native_handle(), format_response(kFull, {}));
  // Closing with the request unread would reset the connection, and might lose the response.
  ::recv(socket.native_handle(), nullptr, 64 * kKiB, MSG_DONTWAIT | MSG_TRUNC);
}

}  // namespace

Listener::Listener(Shared& shared, std::deque<Loop>& loops)
    : shared_{shared},
      loops_{loops},
      acceptor_{loops.front().io()},
      pause_{loops.front().io()},
      max_connections_{std::min(shared.options.connections, connections_allowed())} {
  auto address = config::HostPort::parse("listen", shared.options.listen);
  try {
    const tcp::endpoint endpoint =
        *tcp::resolver{loops.front().io()}
             .resolve(address.host, std::to_string(address.port), tcp::resolver::passive)
             .begin();
    acceptor_.open(endpoint.protocol());
    acceptor_.set_option(tcp::acceptor::reuse_address{true});
    // Accepted sockets inherit these two.
    acceptor_.set_option(tcp::no_delay{true});
    setsockopt(acceptor_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &kMaxUnsentBytes,
               sizeof kMaxUnsentBytes);
    acceptor_.bind(endpoint);
    acceptor_.listen(UINT16_MAX);
    if (endpoint.address().is_unspecified()) address.host = "localhost";
  } catch (const boost::system::system_error& error) {
    throw config::Error{
        fmt::format("cannot listen on {}: {}", shared.options.listen, error.code().message())};
  }
  address.port = acceptor_.local_endpoint().port();
  url_ = (shared.certificate ? "https://" : "http://") + address.text();
}

void Listener::stop() {
  post(acceptor_.get_executor(), [this] { acceptor_.close(); });
}

void Listener::accept() {
  if (!acceptor_.is_open()) return;
  Loop& loop = loops_[accepted_++ % loops_.size()];
  acceptor_.async_accept(loop.io(), [this, &loop](error_code error, Socket socket) {
    if (!error) {
      take(loop, std::move(socket));
      return accept();
    }
    if (!acceptor_.is_open()) return;
    log::warn("cannot accept a connection: {}", error.message());
    pause_.expires_after(kPauseAfterError);
    pause_.async_wait([this](error_code /*cancelled*/) { accept(); });
  });
}

void Listener::take(Loop& loop, Socket socket) {
  if (shared_.connections >= max_connections_) {
    log::warn("a client is turned away: there are {} connections", max_connections_);
    if (!shared_.certificate) turn_away(socket);  // A handshake would cost more than a seat.
    return;
  }
  post(loop.io(), [&loop, line = Line{std::move(socket), Seat{shared_.connections}}]() mutable {
    serve_http(loop, std::move(line));
  });
}

}  // namespace odeon::bridge
