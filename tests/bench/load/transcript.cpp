#include "load/transcript.h"

#include <fmt/core.h>

#include <algorithm>

#include "load/comment.h"
#include "load/failure.h"

namespace odeon::load {
namespace {

// Enough for any protocol, so that no trial pauses to move a transcript.
constexpr size_t kReservedBytesPerEvent = 224;

}  // namespace

Transcript::Transcript(uint64_t video, uint64_t expected_events) : video_(video) {
  wire_.reserve(expected_events * kReservedBytesPerEvent);
  ends_.reserve(expected_events + 1);
}

Transcript::Match Transcript::match(uint64_t seen, std::string_view bytes) const {
  const auto first = ends_.begin() + static_cast<ptrdiff_t>(seen);
  const auto last = std::upper_bound(first, ends_.end(), *first + bytes.size()) - 1;
  const std::string_view known = std::string_view(wire_).substr(*first, *last - *first);
  if (!bytes.starts_with(known)) return {};
  return {static_cast<uint64_t>(last - first), known.size()};
}

void Transcript::check(uint64_t seq, std::string_view text, std::string_view wire) {
  if (seq < ends_.size()) {
    if (std::string_view(wire_).substr(ends_[seq - 1], ends_[seq] - ends_[seq - 1]) != wire) {
      throw Failure(Verdict::kWrong, fmt::format("viewers differ on event {} of {}: one got {}",
                                                 seq, video_name(video_), text));
    }
    return;
  }
  const std::string expected = event_text(video_, seq);
  if (!same_but_for_time(expected, text)) {
    throw Failure(Verdict::kWrong, fmt::format("expected {} but got {}", expected, text));
  }
  wire_ += wire;
  ends_.push_back(wire_.size());
}

}  // namespace odeon::load
