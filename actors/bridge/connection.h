// What every client's connection has, whatever it speaks: a socket, deadlines and a way to end.
#pragma once

#include <boost/asio/post.hpp>

#include "actors/bridge/loop.h"
#include "actors/bridge/tls.h"

namespace odeon::bridge {

// One of the `limits.connections`. It passes with the socket when the protocol changes.
class Seat {
 public:
  explicit Seat(std::atomic<size_t>& taken) : taken_{&taken} { ++taken; }
  Seat(Seat&& other) noexcept : taken_{std::exchange(other.taken_, nullptr)} {}
  Seat& operator=(Seat&&) = delete;
  ~Seat() {
    if (taken_ != nullptr) --*taken_;
  }

 private:
  std::atomic<size_t>* taken_;
};

struct Line {
  Socket socket;
  Seat seat;
  std::unique_ptr<Tls> tls;  // Null if it is plain.
};

class Connection : public Wire {
 public:
  // After the last byte, how long to wait for the client to close first. Closing with input unread
  // would reset the connection, and could destroy that last response.
  static constexpr Duration kLinger = std::chrono::seconds{2};

  // Makes a connection that the loop holds until it ends.
  template <typename C, typename... Arguments>
  static std::shared_ptr<C> make(Loop& loop, Line line, Arguments&&... arguments) {
    auto connection =
        std::make_shared<C>(loop, std::move(line), std::forward<Arguments>(arguments)...);
    connection->place_ = loop.add(connection);
    return connection;
  }

  Connection(Loop& loop, Line line);

  // As a socket's, through TLS if there is any. `handler` must hold the connection.
  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& room, Handler&& handler) {
    if (!line_.tls) return line_.socket.async_read_some(room, std::forward<Handler>(handler));
    const boost::asio::mutable_buffer first = *boost::asio::buffer_sequence_begin(room);
    SealedRead<std::decay_t<Handler>>{this, first, std::forward<Handler>(handler)}.start();
  }

  Socket::executor_type get_executor() { return line_.socket.get_executor(); }

  // Called a few times a second.
  void check(Instant now, Time time);
  // The server is stopping: answer what has been taken, and finish.
  virtual void on_stop() = 0;

 protected:
  virtual void on_check(Instant now, Time time) = 0;
  // No more will be written. Called once.
  virtual void on_end() {}

  template <typename C>
  std::shared_ptr<C> share(C* self) {
    return {shared_from_this(), self};
  }

  // Drops all that the client sends, and ends the connection when the client does.
  void discard_input();
  // Gives the socket up, to a connection of another protocol.
  Line release();

  Loop& loop_;
  Line line_;

 private:
  template <typename Handler>
  struct SealedRead {
    void start() && {
      Line& line = connection->line_;
      if (line.tls->has_input()) return post(line.socket.get_executor(), std::move(*this));
      line.socket.async_wait(Socket::wait_read, std::move(*this));
    }

    void operator()(boost::system::error_code error = {}) {
      const size_t size = error ? 0 : connection->unseal(room, error);
      if (size == 0 && !error && room.size() > 0) return std::move(*this).start();
      handler(error, size);
    }

    Connection* connection;
    boost::asio::mutable_buffer room;
    Handler handler;
  };

  size_t unseal(boost::asio::mutable_buffer room, boost::system::error_code& error);
  void await_writable() final;
  void on_finished() final;
  void on_aborted() final;

  Loop::Connections::iterator place_;
  Instant linger_until_ = Instant::max();
};

}  // namespace odeon::bridge
