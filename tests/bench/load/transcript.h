// A video's events as they came on the wire. The first viewer to get an event has it checked
// against what was posted. Every other viewer must then get the same bytes, which takes one memcmp
// for all the events of a read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace odeon::load {

class Transcript {
 public:
  struct Match {
    uint64_t events = 0;
    size_t size = 0;
  };

  Transcript(uint64_t video, uint64_t expected_events);

  uint64_t video() const { return video_; }

  // Compares `bytes` with as many whole events after the first `seen` as fit in them. Matches all
  // of those, or none.
  Match match(uint64_t seen, std::string_view bytes) const;

  // Throws `Failure` unless this is event `seq`. `wire` is `text` with its framing. All earlier
  // events must have been checked.
  void check(uint64_t seq, std::string_view text, std::string_view wire);

 private:
  uint64_t video_;
  std::string wire_;
  std::vector<size_t> ends_{0};  // By `seq`.
};

}  // namespace odeon::load
