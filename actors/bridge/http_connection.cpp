// HTTP/1.1, one request at a time: the next is not parsed until this one's response is sent.

#include <fmt/core.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>

#include "actors/bridge/http_head.h"

namespace odeon::bridge {
namespace {

namespace http = boost::beast::http;
using boost::system::error_code;

constexpr size_t kHeadReadBytes = 2 * kKiB;
constexpr size_t kBodyReadBytes = 64 * kKiB;

class HttpConnection : public Connection {
 public:
  HttpConnection(Loop& loop, Line line) : Connection{loop, std::move(line)}, since_{loop.now()} {
    error_code gone;  // Then the first read fails too.
    peer_.address = line_.socket.remote_endpoint(gone).address();
    peer_.rate_key = rate_key(peer_.address);
    peer_.is_encrypted = is_encrypted();
  }

  void read() {
    const size_t size = plan_ ? kBodyReadBytes : kHeadReadBytes;
    async_read_some(input_.prepare(size), [self = share(this)](error_code error, size_t size) {
      if (!self->is_open()) return;
      if (error) return self->on_broken();
      self->input_.commit(size);
      self->parse();
    });
  }

  void on_stop() override {
    if (phase_ == Phase::kIdle) abort();
  }

 private:
  enum class Phase { kIdle, kReading, kRunning, kResponding };

  void on_broken() {
    if (!line_.tls || !line_.tls->was_sent_plain_http()) return abort();
    do_without_tls();
    fail(invalid("this port speaks TLS: use https://"));
  }

  void parse() {
    if (input_.size() == 0) return read();
    if (phase_ == Phase::kIdle) begin_request();
    error_code error;
    while (!error && input_.size() > 0 && !parser_->is_done()) {
      const size_t taken = parser_->put(input_.data(), error);
      input_.consume(taken);
      // Beast's own limit starts again after the request line.
      if (!plan_) head_bytes_ += taken;
      if (head_bytes_ > loop_.options().header_bytes) error = http::error::header_limit;
      if (!error && parser_->is_header_done() && !plan_ && !take_head()) return;
    }
    if (error && error != http::error::need_more) return fail(refusal_for(error));
    if (parser_->is_done()) return carry_out();
    // What the parser leaves is a line that is not yet whole, such as a chunk's size.
    if (input_.size() > loop_.options().header_bytes) {
      return fail(refusal_for(http::error::header_limit));
    }
    read();
  }

  void begin_request() {
    phase_ = Phase::kReading;
    since_ = instant_now();
    manner_ = {};
    head_bytes_ = 0;
    parser_.emplace();
    parser_->header_limit(loop_.options().header_bytes);
    parser_->body_limit(UINT64_MAX);  // The route decides, in take_head().
  }

  bool take_head() {
    const HttpRequest& head = parser_->get();
    manner_ = {parser_->keep_alive(), head.version() == 10, head.method() == http::verb::head,
               cors_headers(loop_.options(), head[http::field::origin])};
    if (!parser_->chunked() && head.count(http::field::transfer_encoding) > 0) {
      fail(invalid("the only Transfer-Encoding is chunked"));
      return false;
    }
    plan_ = plan_request(loop_, head, peer_);
    const auto* admitted = std::get_if<Admitted>(&*plan_);
    body_limit_ = loop_.options().body_bytes;
    if (admitted != nullptr) body_limit_ = admitted->route->max_body_bytes.value_or(body_limit_);
    if (parser_->content_length().value_or(0) > body_limit_) {
      const auto* refusal = std::get_if<Response>(&*plan_);
      refusal != nullptr ? fail(*refusal) : fail(refusal_for(http::error::body_limit));
      return false;
    }
    parser_->body_limit(body_limit_);
    if (!parser_->is_done() && boost::beast::iequals(head[http::field::expect], "100-continue")) {
      write("HTTP/1.1 100 Continue\r\n\r\n");
    }
    return true;
  }

  void carry_out() {
    phase_ = Phase::kRunning;
    HttpRequest request = parser_->release();
    Plan plan = std::move(*plan_);
    parser_.reset();
    plan_.reset();
    if (input_.size() == 0 && input_.capacity() > kHeadReadBytes) input_.shrink_to_fit();

    if (auto* admitted = std::get_if<Admitted>(&plan)) {
      loop_.dispatcher().run(
          std::move(*admitted), std::move(request.body()),
          [self = share(this)](const Response& response) { self->respond(response); });
    } else if (auto* upgrade = std::get_if<ToWebSocket>(&plan)) {
      serve_websocket(loop_, release(), request, upgrade->who, std::move(upgrade->address));
    } else if (auto* stream = std::get_if<ToEventStream>(&plan)) {
      serve_sse(loop_, release(), stream->topic, std::move(stream->wish), std::move(manner_));
    } else {
      respond(std::get<Response>(plan));
    }
  }

  void respond(const Response& response) {
    phase_ = Phase::kResponding;
    manner_.keep_alive &= !loop_.is_stopping();
    write(response.page.empty() ? format_response(response, manner_)
                                : format_response(with_page(response), manner_));
    if (!manner_.keep_alive) finish();
  }

  Response with_page(const Response& response) const {
    Response page = loop_.shared().pages.get({{"app", std::string{response.page}}}, {}).value();
    page.status = response.status;
    page.headers.insert(page.headers.end(), response.headers.begin(), response.headers.end());
    return page;
  }

  // For when the start of the next request cannot be found.
  void fail(const Response& response) {
    manner_.keep_alive = false;
    respond(response);
  }

  void fail(const Refused& refused) { fail(problem(refused.value())); }

  Refused refusal_for(error_code error) const {
    if (error == http::error::body_limit) {
      return too_large(fmt::format("the body is over the limit of {} bytes", body_limit_));
    }
    if (error == http::error::header_limit) {
      return refuse(HEADERS_TOO_LARGE, "headers_too_large",
                    fmt::format("the request line and headers are over the limit of {} bytes",
                                loop_.options().header_bytes));
    }
    return invalid("the request is not valid HTTP: " + error.message());
  }

  void on_drained() override {
    if (phase_ != Phase::kResponding) return;
    if (loop_.is_stopping()) return finish();
    phase_ = Phase::kIdle;
    since_ = loop_.now();
    parse();
  }

  void on_check(Instant now, Time /*time*/) override {
    const Options& options = loop_.options();
    if (line_.tls && !line_.tls->is_established() && now - since_ > options.request_time)
      return abort();
    if (phase_ == Phase::kIdle && now - since_ > options.idle_time) return abort();
    if (phase_ == Phase::kReading && now - since_ > options.request_time) {
      fail(refuse(
          TOO_SLOW, "request_timeout",
          fmt::format("the request took over {} ms to arrive", options.request_time.count())));
    }
  }

  Peer peer_;
  boost::beast::flat_buffer input_;
  Phase phase_ = Phase::kIdle;
  Instant since_;
  std::optional<http::request_parser<http::string_body>> parser_;
  std::optional<Plan> plan_;
  size_t head_bytes_ = 0;
  size_t body_limit_ = 0;
  HttpManner manner_;
};

}  // namespace

void serve_http(Loop& loop, Line line) {
  if (loop.is_stopping()) return;
  if (const auto& certificate = loop.shared().certificate) {
    line.tls =
        std::make_unique<Tls>(*certificate, line.socket.native_handle(), loop.outgoing().bytes);
  }
  Connection::make<HttpConnection>(loop, std::move(line))->read();
}

}  // namespace odeon::bridge
