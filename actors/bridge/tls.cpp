#include "actors/bridge/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

#include <utility>

#include "config/ensure.h"

namespace odeon::bridge {
namespace {

// Far more than the Wire seals at once. Only a client that draws alerts and reads none gets here.
constexpr size_t kMaxOutputBytes = 256 * kKiB;

}  // namespace

const BIO_METHOD* Tls::transport() {
  static const BIO_METHOD* const kMethod = [] {
    BIO_METHOD* method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "odeon");
    BIO_meth_set_read(method, [](BIO* bio, char* room, int size) {
      BIO_clear_retry_flags(bio);
      const int socket = static_cast<Tls*>(BIO_get_data(bio))->socket_;
      const ssize_t received = ::recv(socket, room, size, MSG_DONTWAIT);
      if (received < 0 && (errno == EAGAIN || errno == EINTR)) BIO_set_retry_read(bio);
      return static_cast<int>(received);
    });
    BIO_meth_set_write(method, [](BIO* bio, const char* bytes, int size) {
      Tls& tls = *static_cast<Tls*>(BIO_get_data(bio));
      if (tls.output_.size() > kMaxOutputBytes) return -1;
      tls.output_.append(bytes, size);
      tls.held_bytes_ += size;
      return size;
    });
    BIO_meth_set_ctrl(
        method, [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
    return method;
  }();
  return kMethod;
}

Tls::Tls(const Certificate& certificate, int socket, size_t& held_bytes)
    : session_{SSL_new(certificate.context().get())}, held_bytes_{held_bytes}, socket_{socket} {
  BIO* bio = BIO_new(transport());
  ensure(session_ != nullptr && bio != nullptr, "no memory for TLS");
  BIO_set_data(bio, this);
  BIO_set_init(bio, 1);
  SSL_set_bio(session_, bio, bio);
  SSL_set_accept_state(session_);
}

Tls::~Tls() {
  SSL_free(session_);
  held_bytes_ -= output_.size();
}

ssize_t Tls::read(std::span<char> room) {
  if (room.empty()) return 0;
  ERR_clear_error();  // What others left there would be taken for this call's.
  size_t size = 0;
  const int result = SSL_read_ex(session_, room.data(), room.size(), &size);
  is_starved_ = result != 1;
  if (result == 1) return static_cast<ssize_t>(size);
  if (SSL_get_error(session_, result) == SSL_ERROR_WANT_READ) return 0;
  was_sent_plain_http_ = ERR_GET_REASON(ERR_peek_error()) == SSL_R_HTTP_REQUEST;
  is_closed_ = true;
  return -1;
}

bool Tls::has_input() const { return !is_starved_ && SSL_has_pending(session_) == 1; }

bool Tls::is_established() const { return SSL_is_init_finished(session_) == 1; }

bool Tls::seal(std::string_view bytes) {
  size_t size = 0;
  return SSL_write_ex(session_, bytes.data(), bytes.size(), &size) == 1;
}

void Tls::close() {
  if (!std::exchange(is_closed_, true)) SSL_shutdown(session_);
}

// Frees the memory too, as the Wire does.
void Tls::drop_output(size_t bytes) {
  held_bytes_ -= bytes;
  output_.erase(0, bytes);
  if (output_.empty()) std::string{}.swap(output_);
}

}  // namespace odeon::bridge
