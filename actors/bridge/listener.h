// Accepts connections on the first loop, and deals them out to all.
#pragma once

#include <boost/asio/steady_timer.hpp>
#include <deque>

#include "actors/bridge/loop.h"

namespace odeon::bridge {

class Listener {
 public:
  // Takes the address, or throws config::Error.
  Listener(Shared& shared, std::deque<Loop>& loops);

  void start() { accept(); }
  // Safe from any thread.
  void stop();
  const std::string& url() const { return url_; }

 private:
  void accept();
  void take(Loop& loop, Socket socket);

  Shared& shared_;
  std::deque<Loop>& loops_;
  boost::asio::ip::tcp::acceptor acceptor_;
  boost::asio::steady_timer pause_;
  std::string url_;
  size_t max_connections_;
  size_t accepted_ = 0;
};

}  // namespace odeon::bridge
