// The client's side of RFC 6455 framing, with no extensions.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "load/protocol.h"

namespace odeon::load {

enum class Opcode : uint8_t { kText = 1, kBinary = 2, kClose = 8, kPing = 9, kPong = 10 };

// A masked frame. The payload is under 64 KiB.
std::string client_frame(Opcode opcode, std::string_view payload);

// The first frame of `bytes`, with text as an event. A Close or a fragment throws `Failure`.
std::optional<Message> parse_frame(std::string_view bytes);

// Turns a stream of frames into the stream of their payloads.
class FrameStripper {
 public:
  // Works in place, and returns how many bytes are left.
  size_t strip(std::span<char> bytes);

 private:
  std::string header_;
  uint64_t payload_left_ = 0;
};

}  // namespace odeon::load
