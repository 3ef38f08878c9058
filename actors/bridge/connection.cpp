#include "actors/bridge/connection.h"

#include <array>

#include "actors/bridge/client_metrics.h"

namespace odeon::bridge {

using boost::system::error_code;

Connection::Connection(Loop& loop, Line line)
    : Wire{line.socket.native_handle(), line.tls.get(), loop.outgoing()},
      loop_{loop},
      line_{std::move(line)} {}

void Connection::check(Instant now, Time time) {
  const bool stalled = is_blocked() && now - blocked_since() > loop_.options().stall_time;
  if (stalled && is_open()) kSlowClientsDropped.add();
  if (stalled || now > linger_until_) return abort();
  if (is_open()) on_check(now, time);
}

void Connection::discard_input() {
  thread_local std::array<char, 16 * kKiB> bin;
  line_.socket.async_read_some(boost::asio::buffer(bin),
                               [self = share(this)](error_code error, size_t /*size*/) {
                                 error ? self->abort() : self->discard_input();
                               });
}

Line Connection::release() {
  abort();
  return std::move(line_);
}

size_t Connection::unseal(boost::asio::mutable_buffer room, error_code& error) {
  // Once it is not open, discard_input() may have taken part of a record.
  const ssize_t size =
      is_open() ? line_.tls->read({static_cast<char*>(room.data()), room.size()}) : -1;
  if (size >= 0) {
    flush_tls();
    return size;
  }
  // An alert may say why, if the socket takes it now.
  if (is_clear()) send({});
  error = boost::asio::error::eof;
  return 0;
}

void Connection::await_writable() {
  line_.socket.async_wait(Socket::wait_write, [self = share(this)](error_code error) {
    error ? self->abort() : self->on_writable();
  });
}

void Connection::on_finished() {
  on_end();
  error_code ignored;
  line_.socket.shutdown(Socket::shutdown_send, ignored);
  linger_until_ = loop_.now() + kLinger;
  discard_input();
}

void Connection::on_aborted() {
  if (linger_until_ == Instant::max()) on_end();
  error_code ignored;
  // Otherwise the kernel would go on holding output for a client that takes none.
  if (is_blocked()) line_.socket.set_option(Socket::linger{true, 0}, ignored);
  line_.socket.close(ignored);
  loop_.remove(place_);
}

}  // namespace odeon::bridge
