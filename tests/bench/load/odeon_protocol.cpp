// Odeon, as docs/api.md describes it. Viewers carry the token too, though they need none.

#include <fmt/compile.h>

#include <charconv>

#include "load/comment.h"
#include "load/failure.h"
#include "load/protocol.h"
#include "load/websocket.h"

namespace odeon::load {
namespace {

constexpr std::string_view kReplyPrefix = R"({"id":)";
constexpr size_t kAbsent = std::string_view::npos;

std::string authorization(const std::string& token) {
  return "Authorization: Bearer " + token + "\r\n";
}

class OdeonWebSocket : public Protocol {
 public:
  explicit OdeonWebSocket(const std::string& token) : headers_(authorization(token)) {}

  Opening viewer(uint64_t video) const override {
    const std::string name = video_name(video);
    const std::string subscribe = R"({"id":1,"subscribe":"comments/)" + name + R"("})";
    return {.path = "/ws?video=" + name,
            .headers = headers_,
            .greeting = client_frame(Opcode::kText, subscribe),
            .awaits_reply = true};
  }

  Opening poster(uint64_t /*video*/) const override { return {"/ws", headers_}; }

  bool acknowledges_posts() const override { return true; }

  void append_post(const Post& post, std::string& output) const override {
    const std::string request =
        fmt::format(FMT_COMPILE(R"({{"id":{},"method":"POST","path":"/comments/{}",)"
                                R"("body":{{"message":"{}"}}}})"),
                    post.number, video_name(post.video), message_text(post.seq));
    output += client_frame(Opcode::kText, request);
  }

  std::optional<Message> parse(std::string_view bytes) const override {
    std::optional<Message> message = parse_frame(bytes);
    if (message && message->kind == Message::Kind::kEvent &&
        message->text.starts_with(kReplyPrefix)) {
      message->kind = Message::Kind::kReply;
    }
    return message;
  }

  std::string pong(const Message& ping) const override {
    return client_frame(Opcode::kPong, ping.text);
  }

  void check_greeting_reply(std::string_view reply) const override {
    if (reply != R"({"id":1,"status":200,"body":{"after":0}})") {
      throw Failure(Verdict::kMissing, fmt::format("not subscribed to an empty video: {}", reply));
    }
  }

  uint64_t check_post_reply(std::string_view reply, const Schedule& schedule) const override {
    if (reply.find(R"("status":201)") == kAbsent) {
      throw Failure(Verdict::kMissing, fmt::format("a post was refused: {}", reply));
    }
    uint64_t number = 0;
    std::from_chars(reply.data() + kReplyPrefix.size(), reply.data() + reply.size(), number);
    const Post post = schedule.post(number);
    const std::string expected = fmt::format(FMT_COMPILE(R"({{"id":{},"status":201,"body":{}}})"),
                                             number, comment_text(post.video, post.seq));
    if (!same_but_for_time(expected, reply)) {
      throw Failure(Verdict::kWrong, fmt::format("expected {} but got {}", expected, reply));
    }
    return number;
  }

 private:
  std::string headers_;
};

class OdeonSse : public OdeonWebSocket {
 public:
  explicit OdeonSse(const std::string& token)
      : OdeonWebSocket(token),
        headers_(authorization(token) + "Accept: text/event-stream\r\n"),
        posting_(token) {}

  Opening viewer(uint64_t video) const override {
    return {
        .path = "/events/comments/" + video_name(video), .headers = headers_, .websocket = false};
  }

  const Protocol& posting() const override { return posting_; }

  std::optional<Message> parse(std::string_view bytes) const override {
    if (bytes.starts_with(':') || bytes.starts_with('\n')) {
      const size_t end = bytes.find('\n');
      if (end == kAbsent) return std::nullopt;
      return Message{Message::Kind::kIgnored, end + 1};
    }
    const size_t end = bytes.find("\n\n");
    if (end == kAbsent) return std::nullopt;
    const std::string_view block = bytes.substr(0, end);
    if (block.find("data:") == kAbsent) return Message{Message::Kind::kIgnored, end + 2};
    return Message{Message::Kind::kEvent, end + 2, event_in(block)};
  }

 private:
  // The block must be `id: SEQ`, then `data: EVENT` with the same `seq`.
  static std::string_view event_in(std::string_view block) {
    constexpr std::string_view kId = "id: ";
    constexpr std::string_view kData = "\ndata: ";
    const size_t data = block.find(kData);
    if (block.starts_with(kId) && data != kAbsent) {
      const std::string_view id = block.substr(kId.size(), data - kId.size());
      const std::string_view event = block.substr(data + kData.size());
      if (event.find(fmt::format(R"("seq":{},)", id)) != kAbsent) return event;
    }
    throw Failure(Verdict::kWrong, fmt::format("not an event under its own id: {}", block));
  }

  std::string headers_;
  OdeonWebSocket posting_;
};

}  // namespace

std::unique_ptr<Protocol> odeon_websocket_protocol(const std::string& token) {
  return std::make_unique<OdeonWebSocket>(token);
}

std::unique_ptr<Protocol> odeon_sse_protocol(const std::string& token) {
  return std::make_unique<OdeonSse>(token);
}

}  // namespace odeon::load
