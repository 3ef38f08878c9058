// A client's socket. It makes the HTTP request, then hands the client what arrives. Between reads
// it keeps only an unfinished message, so that all connections can share one warm buffer.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "load/client.h"
#include "load/protocol.h"
#include "load/websocket.h"

namespace odeon::load {

// Owns a file descriptor.
class Descriptor {
 public:
  // Throws `std::system_error` for the failure of the call that gave `fd`.
  explicit Descriptor(int fd);
  ~Descriptor();
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int get() const { return fd_; }

 private:
  int fd_;
};

class Connection {
 public:
  // `address` is `IPV4:PORT`. The connection adds itself to `epoll`, edge-triggered.
  Connection(const std::string& address, Opening opening, std::unique_ptr<Client> client,
             const Descriptor& epoll);

  bool ready() const { return accepted_ && (!opening_.awaits_reply || client_->greeted()); }

  // What is waiting to be sent. It grows if the server stops reading, as an open loop requires.
  std::string& output() { return output_; }

  // These throw `Failure` if the server has closed the connection.
  void flush();
  void handle(uint32_t epoll_events, std::span<char> buffer);

 private:
  // Returns whether there may be more to read.
  bool receive(std::span<char> buffer);
  size_t take_response_head(std::string_view bytes);

  Descriptor socket_;
  bool accepted_ = false;
  std::unique_ptr<Client> client_;
  std::string unfinished_;
  std::string output_;
  size_t output_sent_ = 0;
  Opening opening_;
  FrameStripper stripper_;
};

}  // namespace odeon::load
