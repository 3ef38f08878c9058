// One I/O thread, with its connections, its topics and its actor. Nothing in it is shared.
//
// It works in rounds: take what the sockets and the actor have, send the calls as one batch, send
// each connection's replies as one write, and sweep a few hundred subscribers. Sweeping is not a
// handler among the others, or each pipelined request would wait for a step of it.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <list>

#include "actors/bridge/hub.h"
#include "actors/bridge/shared.h"

namespace odeon::bridge {

class Connection;

// With the executor's type spelled out, a socket is smaller and faster.
using Socket =
    boost::asio::ip::tcp::socket::rebind_executor<boost::asio::io_context::executor_type>::other;

class Loop {
 public:
  // Clients that pipeline take turns, a message each. So when there are many, a round is made
  // longer, and each still gets a good many replies for one send.
  static constexpr size_t kHandlersPerRound = 1024;
  static constexpr size_t kHandlersPerClient = 32;
  static constexpr size_t kMaxHandlersPerRound = 8192;
  static constexpr Duration kCheckPeriod{250};
  // How long stopping waits for connections to be answered and closed.
  static constexpr Duration kGrace = std::chrono::seconds{5};

  using Connections = std::list<std::shared_ptr<Connection>>;

  Loop(Shared& shared, runtime::Runtime& runtime);
  ~Loop();

  // Returns when the loop has stopped.
  void run();
  // Safe from any thread.
  void stop();

  Connections::iterator add(std::shared_ptr<Connection> connection);
  void remove(Connections::iterator place) { connections_.erase(place); }

  boost::asio::io_context& io() { return io_; }
  Shared& shared() { return shared_; }
  const Options& options() const { return shared_.options; }
  Outgoing& outgoing() { return outgoing_; }
  Dispatcher& dispatcher() { return dispatcher_; }
  const RuntimePort& port() const { return port_; }
  Hub& hub() { return hub_; }
  bool is_stopping() const { return stop_by_.has_value(); }
  // As of the start of this round.
  Instant now() const { return now_; }

 private:
  void take(Delivery& delivery);
  void check_connections();
  void shed_laggards();

  Shared& shared_;
  Outgoing outgoing_;
  RuntimePort port_;
  Hub hub_;
  Dispatcher dispatcher_;
  // Its handlers hold connections, which must go before all that is above.
  boost::asio::io_context io_{1};
  Connections connections_;
  Instant now_ = instant_now();
  Instant next_check_;
  int slow_clients_ = 0;
  std::optional<Instant> stop_by_;
};

}  // namespace odeon::bridge
