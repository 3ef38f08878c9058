// A WebSocket. Beast does the handshake, reads frames, and answers pings and closes. But it writes
// through the Wire like everything else, so its frames fall between ours and never inside one.

#include <boost/asio/post.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "actors/bridge/protocols.h"
#include "actors/bridge/websocket_session.h"

namespace odeon::bridge {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using boost::system::error_code;
using namespace std::string_view_literals;

constexpr char kCloseOpcode = '\x88';
constexpr std::string_view kPing = "\x89\x00"sv;
constexpr std::string_view kCloseGoingAway = "\x88\x02\x03\xe9";
constexpr std::string_view kCloseNotText = "\x88\x02\x03\xeb";
constexpr std::string_view kCloseRevoked = "\x88\x0f\x03\xf0token_revoked";

// What Beast takes for the socket.
class WireStream {
 public:
  using executor_type = Socket::executor_type;

  explicit WireStream(Connection& wire) : wire_{wire} {}

  executor_type get_executor() { return wire_.get_executor(); }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    wire_.async_read_some(buffers, std::forward<Handler>(handler));
  }

  // Beast writes nothing here but a whole control frame.
  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    const size_t size = write_some(buffers);
    if (*static_cast<const char*>(beast::buffers_front(buffers).data()) == kCloseOpcode) {
      wire_.finish();
    }
    asio::post(get_executor(),
               beast::bind_front_handler(std::forward<Handler>(handler), error_code{}, size));
  }

  // These serve the handshake, which is synchronous and reads nothing.

  template <typename Buffers>
  size_t write_some(const Buffers& buffers) {
    for (const auto buffer : beast::buffers_range_ref(buffers)) {
      wire_.write({static_cast<const char*>(buffer.data()), buffer.size()});
    }
    return asio::buffer_size(buffers);
  }

  template <typename Buffers>
  size_t write_some(const Buffers& buffers, error_code& error) {
    error = {};
    return write_some(buffers);
  }

  template <typename Buffers, typename... Error>
  size_t read_some(const Buffers& /*buffers*/, Error&... error) {
    ((error = asio::error::operation_not_supported), ...);
    return 0;
  }

  friend void beast_close_socket(WireStream& stream) { stream.wire_.finish(); }

  template <typename Handler>
  friend void async_teardown(beast::role_type /*role*/, WireStream& stream, Handler&& handler) {
    stream.wire_.finish();
    asio::post(stream.get_executor(),
               beast::bind_front_handler(std::forward<Handler>(handler), error_code{}));
  }

 private:
  Connection& wire_;
};

class WebSocketConnection : public Connection {
 public:
  WebSocketConnection(Loop& loop, Line line, Who who, std::string address)
      : Connection{loop, std::move(line)},
        stream_{*this},
        session_{*this,
                 {loop.dispatcher(), loop.hub(), loop.port(), loop.options().subscriptions},
                 std::move(who),
                 std::move(address)},
        heard_at_{loop.now()} {}

  void accept(const HttpRequest& upgrade) {
    stream_.read_message_max(loop_.options().body_bytes);
    stream_.set_option(beast::websocket::stream_base::decorator{
        [](auto& response) { response.set(beast::http::field::server, "Odeon"); }});
    stream_.control_callback([this](auto /*type*/, auto /*payload*/) { hear(); });
    error_code error;
    stream_.accept(upgrade, error);
    error ? finish() : read();
  }

  void on_stop() override {
    if (!session_.owes_answers()) close(kCloseGoingAway);
  }

 private:
  void read() {
    is_reading_ = true;
    const auto room = long_message_.empty() ? asio::buffer(short_message_)
                                            : asio::buffer(long_message_) + received_;
    stream_.async_read_some(
        room, [self = share(this)](error_code error, size_t size) { self->on_read(error, size); });
  }

  void on_read(error_code error, size_t size) {
    is_reading_ = false;
    if (!is_open()) return;
    if (error) return abort();
    if (!stream_.got_text()) return close(kCloseNotText);
    hear();
    received_ += size;
    const char* const start = long_message_.empty() ? short_message_.data() : long_message_.data();
    if (!stream_.is_message_done()) {
      if (long_message_.empty()) long_message_.assign(start, received_);
      long_message_.resize(std::max({long_message_.size(), size_t{2} * received_, kKiB}));
      return read();
    }
    // A message that comes as the server stops is not taken, and so is not applied.
    if (!loop_.is_stopping()) session_.take({start, std::exchange(received_, 0)});
    std::string{}.swap(long_message_);
    read_if_wanted();
  }

  void read_if_wanted() {
    if (is_reading_ || !is_open() || !session_.wants_more() || loop_.is_stopping()) return;
    restart_silence();  // Any until now was ours.
    read();
  }

  void restart_silence() {
    heard_at_ = loop_.now();
    was_pinged_ = false;
  }

  void hear() {
    restart_silence();
    // Beast answers each ping without waiting, so one who only pings must be stopped here.
    if (!session_.owes_answers() && backlog_bytes() > loop_.options().buffer_bytes / 4) abort();
  }

  void close(std::string_view frame) {
    write(frame);
    finish();
  }

  void on_drained() override {
    if (loop_.is_stopping()) return on_stop();
    session_.on_drained();
    read_if_wanted();
  }

  void on_check(Instant now, Time time) override {
    if (session_.is_revoked()) return close(kCloseRevoked);
    session_.on_check(time);
    if (!is_reading_) return read_if_wanted();  // The loop may be less busy by now.
    const auto silence = now - heard_at_;
    if (silence > loop_.options().idle_time && was_pinged_) return abort();
    if (silence > loop_.options().idle_time / 2 && !std::exchange(was_pinged_, true)) write(kPing);
  }

  void on_end() override { session_.unsubscribe_all(); }

  beast::websocket::stream<WireStream, /*deflateSupported=*/false> stream_;
  WebSocketSession session_;
  // Most messages fit here, so an idle connection needs no other buffer.
  std::array<char, 256> short_message_{};
  std::string long_message_;
  Instant heard_at_;
  uint32_t received_ = 0;
  bool is_reading_ = false;
  bool was_pinged_ = false;
};

}  // namespace

void serve_websocket(Loop& loop, Line line, const HttpRequest& upgrade, Who who,
                     std::string address) {
  Connection::make<WebSocketConnection>(loop, std::move(line), std::move(who), std::move(address))
      ->accept(upgrade);
}

}  // namespace odeon::bridge
