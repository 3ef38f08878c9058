#include "actors/bridge/wire.h"

#include <sys/socket.h>

#include <utility>

#include "actors/bridge/tls.h"

namespace odeon::bridge {
namespace {

// Sealed bytes cannot be given back, so this much may wait for each client that stalls.
constexpr size_t kMaxSealedBytes = 64 * kKiB;

}  // namespace

ssize_t send_some(int socket, std::string_view bytes) {
  const ssize_t sent = ::send(socket, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  return sent < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : sent;
}

void Outgoing::flush() {
  for (const auto& wire : std::exchange(unflushed, {})) wire->flush();
}

Wire::~Wire() { drop_backlog(); }

void Wire::write(std::string_view bytes) {
  if (!is_open()) return;
  backlog_ += bytes;
  outgoing_.bytes += bytes.size();
  if (!blocked_) flush_later();
}

void Wire::finish() {
  if (!is_open()) return;
  state_ = State::kFinishing;
  flush_later();
}

void Wire::abort() {
  if (state_ >= State::kAborting) return;
  state_ = State::kAborting;
  drop_backlog();
  flush_later();
}

void Wire::block(std::string_view rest) {
  blocked_ = true;
  blocked_since_ = instant_now();
  write(rest);
  await_writable();
}

void Wire::on_writable() {
  blocked_ = false;
  flush_later();
}

void Wire::flush_tls() {
  if (!blocked_ && !tls_->output().empty()) flush_later();
}

void Wire::flush_later() {
  if (!std::exchange(flush_is_due_, true)) outgoing_.unflushed.push_back(shared_from_this());
}

void Wire::flush() {
  flush_is_due_ = false;
  if (state_ == State::kAborting) {
    state_ = State::kAborted;
    return on_aborted();
  }
  if (state_ > State::kFinishing) return;
  if (!blocked_ && (!backlog_.empty() || tls_ != nullptr)) send_backlog();
  if (!blocked_ && state_ == State::kFinishing && tls_ != nullptr) {
    tls_->close();
    send_backlog();
  }
  if (blocked_) return;
  if (state_ == State::kOpen) return on_drained();
  if (state_ == State::kFinishing) {
    state_ = State::kFinished;
    on_finished();
  }
}

void Wire::send_backlog() {
  const ssize_t sent = send(std::string_view{backlog_}.substr(sent_));
  if (sent < 0) return abort();
  sent_ += sent;
  if (sent_ == backlog_.size()) return drop_backlog();
  if (sent_ > backlog_.size() / 2) {
    backlog_.erase(0, sent_);
    outgoing_.bytes -= std::exchange(sent_, 0);
  }
  block({});
}

ssize_t Wire::seal_and_send(std::string_view bytes) {
  for (size_t taken = 0;;) {
    const ssize_t sent = tls_->output().empty() ? 0 : send_some(socket_, tls_->output());
    if (sent < 0) return sent;
    tls_->drop_output(sent);
    const bool is_full = !tls_->output().empty();
    // After a short send it is the caller that blocks the wire.
    if (is_full && taken == bytes.size()) block({});
    if (is_full || taken == bytes.size()) return static_cast<ssize_t>(taken);
    const std::string_view piece = bytes.substr(taken, kMaxSealedBytes);
    if (!tls_->seal(piece)) return -1;
    taken += piece.size();
  }
}

// Frees the memory too: most connections are idle most of the time.
void Wire::drop_backlog() {
  outgoing_.bytes -= backlog_.size();
  std::string{}.swap(backlog_);
  sent_ = 0;
}

}  // namespace odeon::bridge
