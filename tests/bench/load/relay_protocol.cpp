// Bun and nchan: the path names the video, and a poster's message is passed on as it is.

#include "load/comment.h"
#include "load/protocol.h"
#include "load/websocket.h"

namespace odeon::load {
namespace {

class Relay : public Protocol {
 public:
  Opening viewer(uint64_t video) const override { return {"/sub/" + video_name(video)}; }

  Opening poster(uint64_t video) const override { return {"/pub/" + video_name(video)}; }

  void append_post(const Post& post, std::string& output) const override {
    output += client_frame(Opcode::kText, event_text(post.video, post.seq));
  }

  std::optional<Message> parse(std::string_view bytes) const override { return parse_frame(bytes); }

  std::string pong(const Message& ping) const override {
    return client_frame(Opcode::kPong, ping.text);
  }
};

// A text frame holds a line for each event. The frame's header counts as part of the first.
class BatchedRelay : public Relay {
 public:
  std::optional<Message> parse(std::string_view bytes) const override {
    if (bytes.size() < 2) return std::nullopt;
    const bool starts_frame = bytes[0] == '\x81';
    if (!starts_frame && bytes[0] != '{') return parse_frame(bytes);
    const size_t length_bytes = bytes[1] == 127 ? 8 : bytes[1] == 126 ? 2 : 0;
    const size_t start = starts_frame ? 2 + length_bytes : 0;
    const size_t end = bytes.find('\n', start);
    if (end == std::string_view::npos) return std::nullopt;
    return Message{Message::Kind::kEvent, end + 1, bytes.substr(start, end - start)};
  }
};

// nchan ties a publisher's WebSocket to one channel.
class Nchan : public Relay {
 public:
  bool needs_poster_for_each_video() const override { return true; }
};

}  // namespace

std::unique_ptr<Protocol> bun_protocol() { return std::make_unique<Relay>(); }

std::unique_ptr<Protocol> batched_bun_protocol() { return std::make_unique<BatchedRelay>(); }

std::unique_ptr<Protocol> nchan_protocol() { return std::make_unique<Nchan>(); }

}  // namespace odeon::load
