// How a message looks on the wire, in each protocol that streams.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace odeon::bridge {

enum class Protocol : uint8_t { kWebSocket, kSse };
constexpr size_t kProtocols = 2;

// What precedes a WebSocket text message of this many bytes, from a server.
std::string text_frame_header(size_t size);

// `json` has no line break.
void append_event_frame(std::string& out, Protocol protocol, uint64_t seq, std::string_view json);

}  // namespace odeon::bridge
