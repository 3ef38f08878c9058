// The TLS of one connection, which never blocks.
//
// It reads the socket itself, but writes only to its own output, which the Wire sends. So the Wire
// stays the only writer, and OpenSSL never has a write that it needs to have repeated.
#pragma once

#include <span>
#include <string>

#include "actors/bridge/certificate.h"

struct bio_method_st;
struct ssl_st;

namespace odeon::bridge {

class Tls {
 public:
  // The size of its output is counted in `held_bytes`.
  Tls(const Certificate& certificate, int socket, size_t& held_bytes);
  Tls(const Tls&) = delete;
  Tls& operator=(const Tls&) = delete;
  ~Tls();

  // How many bytes came, which is 0 if the socket has too few. Negative once no more can come.
  // It also carries out the handshake, and so may make output.
  ssize_t read(std::span<char> room);
  // Whether read() may have something, though the socket has not.
  bool has_input() const;
  bool is_established() const;
  // After a read that failed.
  bool was_sent_plain_http() const { return was_sent_plain_http_; }

  // Adds to the output. False if the connection is broken.
  bool seal(std::string_view bytes);
  // Adds the word that nothing follows, unless it has.
  void close();
  std::string_view output() const { return output_; }
  void drop_output(size_t bytes);

 private:
  static const bio_method_st* transport();

  ssl_st* session_;
  size_t& held_bytes_;
  std::string output_;
  int socket_;
  bool is_starved_ = true;
  bool is_closed_ = false;
  bool was_sent_plain_http_ = false;
};

}  // namespace odeon::bridge
