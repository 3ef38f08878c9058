// The NATS client protocol inside a WebSocket, with one subject for each video. The server cuts
// each viewer's frames differently, but their payloads add up to the same stream.

#include <fmt/core.h>

#include <charconv>

#include "load/comment.h"
#include "load/failure.h"
#include "load/protocol.h"
#include "load/websocket.h"

namespace odeon::load {
namespace {

constexpr std::string_view kLineEnd = "\r\n";

// The PONG shows that the server has acted on all before the PING.
Opening opening(const std::string& commands) {
  const std::string connect = R"(CONNECT {"verbose":false,"pedantic":false,"echo":false})";
  return {.path = "/",
          .greeting = client_frame(Opcode::kBinary, connect + "\r\n" + commands + "PING\r\n"),
          .awaits_reply = true,
          .strips_frames = true};
}

// `line` is `MSG SUBJECT SID SIZE`, and `bytes` begins with it.
std::optional<Message> parse_delivery(std::string_view line, std::string_view bytes) {
  size_t text_size = 0;
  std::from_chars(line.data() + line.rfind(' ') + 1, line.data() + line.size(), text_size);
  const size_t begin = line.size() + kLineEnd.size();
  const size_t size = begin + text_size + kLineEnd.size();
  if (bytes.size() < size) return std::nullopt;
  return Message{Message::Kind::kEvent, size, bytes.substr(begin, text_size)};
}

class Nats : public Protocol {
 public:
  Opening viewer(uint64_t video) const override {
    return opening("SUB " + video_name(video) + " 1\r\n");
  }

  Opening poster(uint64_t /*video*/) const override { return opening(""); }

  // The server pings each new client once, after about 2 s. That burst is not its steady state.
  Seconds settle_time() const override { return Seconds(2.5); }

  void append_post(const Post& post, std::string& output) const override {
    const std::string event = event_text(post.video, post.seq);
    output += client_frame(
        Opcode::kBinary,
        fmt::format("PUB {} {}\r\n{}\r\n", video_name(post.video), event.size(), event));
  }

  std::optional<Message> parse(std::string_view bytes) const override {
    const size_t end = bytes.find(kLineEnd);
    if (end == std::string_view::npos) return std::nullopt;
    const std::string_view line = bytes.substr(0, end);
    const size_t size = end + kLineEnd.size();
    if (line.starts_with("MSG ")) return parse_delivery(line, bytes);
    if (line == "PING") return Message{Message::Kind::kPing, size};
    if (line == "PONG") return Message{Message::Kind::kReply, size};
    if (line.starts_with("INFO ")) return Message{Message::Kind::kIgnored, size};
    throw Failure(Verdict::kMissing, fmt::format("the server said {}", line));
  }

  std::string pong(const Message& /*ping*/) const override {
    return client_frame(Opcode::kBinary, "PONG\r\n");
  }
};

// A stream stores the subjects `comments.*`, and answers each post at `ack.POSTER.NUMBER`.
class JetStream : public Nats {
 public:
  explicit JetStream(uint64_t posters) : posters_(posters) {}

  Opening poster(uint64_t video) const override {
    return opening(fmt::format("SUB ack.{}.* 1\r\n", video));
  }

  bool acknowledges_posts() const override { return true; }

  void append_post(const Post& post, std::string& output) const override {
    const std::string comment = comment_text(post.video, post.seq);
    output +=
        client_frame(Opcode::kBinary,
                     fmt::format("PUB comments.{} ack.{}.{} {}\r\n{}\r\n", video_name(post.video),
                                 post.video % posters_, post.number, comment.size(), comment));
  }

  std::optional<Message> parse(std::string_view bytes) const override {
    const std::optional<Message> message = Nats::parse(bytes);
    if (!message || message->kind != Message::Kind::kEvent) return message;
    return Message{Message::Kind::kReply, message->size, bytes.substr(0, message->size)};
  }

  uint64_t check_post_reply(std::string_view reply, const Schedule& /*schedule*/) const override {
    const size_t body = reply.find(kLineEnd);
    if (body == std::string_view::npos ||
        !reply.substr(body + kLineEnd.size()).starts_with(R"({"stream":)")) {
      throw Failure(Verdict::kMissing, fmt::format("a post was refused: {}", reply));
    }
    uint64_t number = 0;
    std::from_chars(reply.data() + reply.rfind('.', body) + 1, reply.data() + body, number);
    return number;
  }

 private:
  uint64_t posters_;
};

}  // namespace

std::unique_ptr<Protocol> nats_protocol() { return std::make_unique<Nats>(); }

std::unique_ptr<Protocol> jetstream_protocol(uint64_t posters) {
  return std::make_unique<JetStream>(posters);
}

}  // namespace odeon::load
