// What every client's connection has, whatever it speaks: a socket, deadlines and a way to end.
#pragma once

#include "actors/bridge/loop.h"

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
  void await_writable() final;
  void on_finished() final;
  void on_aborted() final;

  Loop::Connections::iterator place_;
  std::optional<Instant> linger_until_;
};

}  // namespace odeon::bridge
