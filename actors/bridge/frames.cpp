#include "actors/bridge/frames.h"

#include "actors/service/json_writer.h"
#include "storage/keys.h"

namespace odeon::bridge {

// RFC 6455, section 5.2.
std::string text_frame_header(size_t size) {
  constexpr char kFinalText = '\x81';
  constexpr char kTwoByteSize = 126;
  constexpr char kEightByteSize = 127;
  if (size < kTwoByteSize) return {kFinalText, static_cast<char>(size)};
  if (size <= UINT16_MAX) {
    return {kFinalText, kTwoByteSize, static_cast<char>(size >> 8), static_cast<char>(size)};
  }
  std::string header{kFinalText, kEightByteSize};
  storage::append_number(header, size);
  return header;
}

void append_event_frame(std::string& out, Protocol protocol, uint64_t seq, std::string_view json) {
  if (protocol == Protocol::kWebSocket) {
    out += text_frame_header(json.size());
    out += json;
    return;
  }
  out += "id: ";
  append_json(out, seq);
  out += "\ndata: ";
  out += json;
  out += "\n\n";
}

}  // namespace odeon::bridge
