#include "load/websocket.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "load/failure.h"

namespace odeon::load {
namespace {

constexpr uint8_t kFinalBit = 0x80;
constexpr uint8_t kMaskBit = 0x80;
constexpr uint8_t kLengthIn2Bytes = 126;
constexpr uint8_t kLengthIn8Bytes = 127;
constexpr std::string_view kMask = "\x5a\x17\x3c\x69";

struct Header {
  bool final;
  Opcode opcode;
  size_t size;
  uint64_t payload_size;
};

std::optional<Header> parse_header(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  const auto first = static_cast<uint8_t>(bytes[0]);
  const auto length = static_cast<uint8_t>(bytes[1]);
  if ((length & kMaskBit) != 0) throw Failure(Verdict::kWrong, "the server masked a frame");

  Header header{(first & kFinalBit) != 0, static_cast<Opcode>(first & ~kFinalBit), 2, length};
  if (header.opcode == Opcode::kClose) throw Failure(Verdict::kMissing, "the server sent Close");
  if (length < kLengthIn2Bytes) return header;

  header.size += length == kLengthIn8Bytes ? 8 : 2;
  if (bytes.size() < header.size) return std::nullopt;
  header.payload_size = 0;
  for (const char byte : bytes.substr(2, header.size - 2)) {
    header.payload_size = header.payload_size << 8 | static_cast<uint8_t>(byte);
  }
  return header;
}

}  // namespace

std::string client_frame(Opcode opcode, std::string_view payload) {
  std::string frame(1, static_cast<char>(kFinalBit | static_cast<uint8_t>(opcode)));
  if (payload.size() < kLengthIn2Bytes) {
    frame += static_cast<char>(kMaskBit | payload.size());
  } else {
    frame += static_cast<char>(kMaskBit | kLengthIn2Bytes);
    frame += static_cast<char>(payload.size() >> 8);
    frame += static_cast<char>(payload.size());
  }
  frame += kMask;
  const size_t begin = frame.size();
  frame += payload;
  char* masked = frame.data() + begin;
  for (size_t i = 0; i < payload.size(); ++i) masked[i] ^= kMask[i % kMask.size()];
  return frame;
}

std::optional<Message> parse_frame(std::string_view bytes) {
  const std::optional<Header> header = parse_header(bytes);
  if (!header || bytes.size() - header->size < header->payload_size) return std::nullopt;
  if (!header->final) throw Failure(Verdict::kWrong, "the server fragmented a message");

  const std::string_view payload = bytes.substr(header->size, header->payload_size);
  const size_t size = header->size + payload.size();
  switch (header->opcode) {
    case Opcode::kText:
      return Message{Message::Kind::kEvent, size, payload};
    case Opcode::kPing:
      return Message{Message::Kind::kPing, size, payload};
    case Opcode::kPong:
      return Message{Message::Kind::kIgnored, size};
    default:
      throw Failure(Verdict::kWrong,
                    fmt::format("a frame has opcode {}", static_cast<int>(header->opcode)));
  }
}

size_t FrameStripper::strip(std::span<char> bytes) {
  size_t kept = 0;
  for (size_t next = 0; next < bytes.size();) {
    if (payload_left_ > 0) {
      const size_t size = std::min<uint64_t>(payload_left_, bytes.size() - next);
      std::memmove(&bytes[kept], &bytes[next], size);
      kept += size;
      next += size;
      payload_left_ -= size;
      continue;
    }
    header_ += bytes[next++];
    if (const std::optional<Header> header = parse_header(header_)) {
      payload_left_ = header->payload_size;
      header_.clear();
    }
  }
  return kept;
}

}  // namespace odeon::load
