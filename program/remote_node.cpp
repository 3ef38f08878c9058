#include "program/remote_node.h"

#include <fmt/core.h>

#include <boost/json/parse.hpp>
#include <thread>

#include "actors/bridge/certificate.h"
#include "actors/bridge/tokens.h"
#include "actors/service/secrets.h"
#include "config/host_port.h"
#include "http/client.h"

namespace odeon::program {
namespace {

constexpr Duration kPatience = std::chrono::seconds{30};
constexpr Duration kPause{200};
constexpr Duration kOwnTokenLife = std::chrono::minutes{2};

std::string detail_of(const http::Response& response) {
  boost::json::error_code error;
  const auto problem = boost::json::parse(response.body, error);
  const auto* detail = problem.is_object() ? problem.get_object().if_contains("detail") : nullptr;
  if (detail != nullptr && detail->is_string()) return std::string{detail->get_string()};
  return fmt::format("the server answered {}", response.status);
}

std::string own_url(const Setup& setup) {
  auto address = config::HostPort::parse("listen", setup.bridge.listen);
  if (address.host == "0.0.0.0" || address.host == "::") address.host = "127.0.0.1";
  return (setup.bridge.uses_tls() ? "https://" : "http://") + address.text();
}

// A node's certificate seldom names the address that it listens on, so its own is known by its key.
http::Tls trust_for(const Setup& setup, const Remote& remote) {
  if (!remote.url.empty() || !remote.authority.empty() || !setup.bridge.uses_tls()) {
    return {.authority = remote.authority};
  }
  return {.server_key_pin = bridge::CertificateFacts::of(setup.bridge.tls.certificate).key_pin};
}

class HttpNode : public RemoteNode {
 public:
  HttpNode(const Setup& setup, const Remote& remote)
      : setup_{setup},
        url_{server_url(setup, remote.url)},
        token_{remote.token},
        tls_{trust_for(setup, remote)} {
    if (!token_.empty()) return;
    if (!url_.starts_with("https://") && !http::is_loopback_url(url_)) {
      throw config::Error{"an admin's token is made only for loopback or HTTPS: give --token"};
    }
  }

  Reply request(std::string_view method, std::string_view path, std::string body) override {
    thread_local http::Client client{tls_};
    const std::string key = to_hex(random_bytes(16));
    http::Request request{std::string{method}, url_ + std::string{path}, {}, std::move(body)};
    for (const Instant deadline = instant_now() + kPatience;; std::this_thread::sleep_for(kPause)) {
      request.headers = {"Authorization: Bearer " + token(), "Content-Type: application/json",
                         "Idempotency-Key: " + key};
      http::Response response = client.send(request);
      const int status = response.status;
      if (status == UNAUTHENTICATED) throw config::Error{detail_of(response)};
      const bool passing = status == TOO_MANY || status == UNAVAILABLE || status == OUTCOME_UNKNOWN;
      if (passing && instant_now() < deadline) continue;
      std::string detail = status >= INVALID ? detail_of(response) : "";
      return {status, std::move(response.body), std::move(detail)};
    }
  }

 private:
  // The same for a minute at a time, which spares the node checking each.
  std::string token() const {
    if (!token_.empty()) return token_;
    const Time expiry = std::chrono::floor<std::chrono::minutes>(time_now()) + kOwnTokenLife;
    return bridge::Tokens{setup_.secret()}.sign(
        {"odeon-command", {}, {std::string{kAdmin}}, expiry, started_at_});
  }

  const Setup& setup_;
  std::string url_;
  std::string token_;
  http::Tls tls_;
  Time started_at_ = time_now();
};

}  // namespace

std::string server_url(const Setup& setup, const std::string& given) {
  std::string url = given.empty() ? own_url(setup) : given;
  while (url.ends_with('/')) url.pop_back();
  if (!url.starts_with("http://") && !url.starts_with("https://")) {
    throw config::Error{fmt::format("--url must start with http:// or https://, not '{}'", url)};
  }
  return url;
}

std::unique_ptr<RemoteNode> connect(const Setup& setup, const Remote& remote) {
  return std::make_unique<HttpNode>(setup, remote);
}

}  // namespace odeon::program
