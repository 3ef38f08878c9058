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

// nchan ties a publisher's WebSocket to one channel.
class Nchan : public Relay {
 public:
  bool needs_poster_for_each_video() const override { return true; }
};

}  // namespace

std::unique_ptr<Protocol> bun_protocol() { return std::make_unique<Relay>(); }

std::unique_ptr<Protocol> nchan_protocol() { return std::make_unique<Nchan>(); }

}  // namespace odeon::load
