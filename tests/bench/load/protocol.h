// What differs from one server to the next: how to connect, how to post, and how to cut what
// arrives into messages. A protocol holds no state of a connection.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "load/schedule.h"

namespace odeon::load {

struct Opening {
  std::string path;
  std::string headers{};       // Each ends in CRLF.
  std::string greeting{};      // Sent once the server has accepted the request.
  bool awaits_reply = false;   // The connection is ready only when the greeting is answered.
  bool websocket = true;       // Otherwise the response's body is the stream.
  bool strips_frames = false;  // Frames end anywhere, and only their payloads count.
};

struct Message {
  enum class Kind { kEvent, kReply, kPing, kIgnored };

  Kind kind;
  size_t size;  // With its framing.
  std::string_view text{};
};

class Protocol {
 public:
  virtual ~Protocol() = default;

  virtual Opening viewer(uint64_t video) const = 0;

  // `video` is the first of those that the connection posts to.
  virtual Opening poster(uint64_t video) const = 0;

  // The protocol on a poster's connection, where it is not the viewers'.
  virtual const Protocol& posting() const { return *this; }

  // How long after the last connection the server may still be busy with new ones.
  virtual Seconds settle_time() const { return Seconds(0.3); }

  virtual bool needs_poster_for_each_video() const { return false; }
  virtual bool acknowledges_posts() const { return false; }

  virtual void append_post(const Post& post, std::string& output) const = 0;

  // The first message of `bytes`, or nothing if it is not whole yet. Throws `Failure`.
  virtual std::optional<Message> parse(std::string_view bytes) const = 0;

  virtual std::string pong(const Message& ping) const = 0;

  // These throw `Failure` unless the reply is the right one. The second gives the post's number.
  virtual void check_greeting_reply(std::string_view /*reply*/) const {}
  virtual uint64_t check_post_reply(std::string_view /*reply*/, const Schedule&) const { return 0; }
};

std::unique_ptr<Protocol> odeon_websocket_protocol(const std::string& token);
std::unique_ptr<Protocol> odeon_sse_protocol(const std::string& token);
std::unique_ptr<Protocol> bun_protocol();
std::unique_ptr<Protocol> batched_bun_protocol();
std::unique_ptr<Protocol> nchan_protocol();
std::unique_ptr<Protocol> nats_protocol();
std::unique_ptr<Protocol> jetstream_protocol(uint64_t posters);  // For posts alone.

}  // namespace odeon::load
