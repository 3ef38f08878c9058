// The only writer of one client's socket.
//
// What is meant for this client alone, such as a reply, goes into its backlog, and is sent at the
// end of the loop's round. Events are sent straight from a topic's shared log, and only while the
// backlog is empty. The backlog holds only whole frames or the end of one, so the two never mix.
// With TLS, both are sealed as they are sent, and the wire is blocked until the socket has it all.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "config/units.h"

namespace odeon::bridge {

class Tls;
class Wire;

// How many bytes the socket took, which is 0 if it is full. Negative if it is broken.
ssize_t send_some(int socket, std::string_view bytes);

// All that one loop has not yet sent.
struct Outgoing {
  void flush();

  std::vector<std::shared_ptr<Wire>> unflushed;
  size_t bytes = 0;  // In backlogs and in topics' logs.
};

class Wire : public std::enable_shared_from_this<Wire> {
 public:
  // `tls` is null for a plain connection.
  Wire(int socket, Tls* tls, Outgoing& outgoing)
      : socket_{socket}, tls_{tls}, outgoing_{outgoing} {}
  Wire(const Wire&) = delete;
  Wire& operator=(const Wire&) = delete;
  virtual ~Wire();

  void write(std::string_view bytes);
  // Nothing more may be written. The connection ends once the backlog is sent.
  void finish();
  // Ends the connection, at the end of this round, and drops its backlog.
  void abort();

  bool is_encrypted() const { return tls_ != nullptr; }
  bool is_open() const { return state_ == State::kOpen; }
  // Whether events may be sent now.
  bool is_clear() const { return is_open() && !blocked_ && backlog_.empty(); }
  // The socket has refused bytes, and has not yet taken all that waits.
  bool is_blocked() const { return blocked_; }
  Instant blocked_since() const { return blocked_since_; }
  size_t backlog_bytes() const { return backlog_.size() - sent_; }

  // For events, while the wire is clear. Returns as send_some() does.
  ssize_t send(std::string_view bytes) {
    return tls_ ? seal_and_send(bytes) : send_some(socket_, bytes);
  }
  // A send of events was short. `rest` is what remains of the frame that it stopped in.
  void block(std::string_view rest);

 protected:
  // Must lead to one call of on_writable(), unless the connection ends first.
  virtual void await_writable() = 0;
  void on_writable();
  // Reading may have given TLS something to say.
  void flush_tls();
  // For a client that turns out not to speak it.
  void do_without_tls() { tls_ = nullptr; }

  // The backlog has been sent, and the wire is open.
  virtual void on_drained() = 0;
  // The backlog has been sent after finish().
  virtual void on_finished() = 0;
  virtual void on_aborted() = 0;

 private:
  friend struct Outgoing;
  enum class State : uint8_t { kOpen, kFinishing, kFinished, kAborting, kAborted };

  void flush_later();
  void flush();
  void send_backlog();
  ssize_t seal_and_send(std::string_view bytes);
  void drop_backlog();

  int socket_;
  State state_ = State::kOpen;
  bool blocked_ = false;
  bool flush_is_due_ = false;
  Tls* tls_;
  Outgoing& outgoing_;
  std::string backlog_;
  size_t sent_ = 0;
  Instant blocked_since_;  // Or since it last took a byte.
};

}  // namespace odeon::bridge
