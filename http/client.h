// A blocking HTTP and HTTPS client, for commands and for etcd. It keeps its connection open between
// requests. One thread at a time may use it.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "config/units.h"

namespace odeon::http {

// No response came. The server may or may not have acted.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Paths of PEM files. With no authority, the system's are trusted.
struct Tls {
  std::string authority;
  std::string certificate;
  std::string key;
  // As in "sha256//BASE64". A server with this public key is trusted under any name, and no other.
  std::string server_key_pin;
};

struct Request {
  std::string method;
  std::string url;
  std::vector<std::string> headers;  // As in "Accept: text/csv".
  std::string body;
  Duration timeout = std::chrono::seconds{60};
  // Takes the body as it comes, in place of Response::body. It is also called with nothing about
  // once a second. Returning false ends the request, with no Error.
  std::function<bool(std::string_view)> on_body;
};

struct Response {
  int status = 0;
  std::string body;
};

class Client {
 public:
  explicit Client(Tls tls = {});

  Response send(const Request& request);

 private:
  Tls tls_;
  std::unique_ptr<void, void (*)(void*)> curl_;
};

// Whether a host, or the host of a URL, is this machine by its spelling alone.
bool is_loopback_host(std::string_view host);
bool is_loopback_url(const std::string& url);

}  // namespace odeon::http
