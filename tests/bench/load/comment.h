// The text of what is posted. It follows from the video and the `seq` alone, so whatever arrives
// can be checked without remembering what was sent.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace odeon::load {

// The first video is `v1`.
std::string video_name(uint64_t video);

std::string message_text(uint64_t seq);

// A comment and its event as Odeon writes them for the user `u1`, named Bot, at a fixed time.
std::string comment_text(uint64_t video, uint64_t seq);
std::string event_text(uint64_t video, uint64_t seq);

// Whether two texts are equal but for the digits of `createdAt`, which the server chooses.
bool same_but_for_time(std::string_view expected, std::string_view actual);

}  // namespace odeon::load
