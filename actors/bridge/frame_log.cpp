#include "actors/bridge/frame_log.h"

#include <algorithm>

#include "config/ensure.h"

namespace odeon::bridge {

void FrameLog::append(uint64_t seq, std::string_view json) {
  if (empty()) first_ = seq;
  ensure(seq == end(), "a topic's log has a gap");
  starts_.push_back(bytes_.size());
  append_event_frame(bytes_, protocol_, seq, json);
  total_ += bytes_.size() - starts_.back();
}

void FrameLog::drop_before(uint64_t seq) {
  const size_t dropped = bytes_.size() - from(seq).size();
  // Moving the rest is worth it only once it is the smaller part.
  if (dropped == 0 || dropped < bytes_.size() / 2) return;
  const auto frames = static_cast<ptrdiff_t>(std::min(seq, end()) - first_);
  first_ += frames;
  total_ -= dropped;
  starts_ = {starts_.begin() + frames, starts_.end()};
  starts_.shrink_to_fit();
  for (size_t& start : starts_) start -= dropped;
  bytes_.substr(dropped).swap(bytes_);
}

std::string_view FrameLog::from(uint64_t seq) const {
  if (empty() || seq >= end()) return {};
  return std::string_view{bytes_}.substr(starts_[std::max(seq, first_) - first_]);
}

FrameLog::Cut FrameLog::cut(size_t unsent) const {
  const size_t at = bytes_.size() - unsent;
  const auto next = std::lower_bound(starts_.begin(), starts_.end(), at);
  const size_t frame_end = next == starts_.end() ? bytes_.size() : *next;
  return {std::string_view{bytes_}.substr(at, frame_end - at), first_ + (next - starts_.begin())};
}

}  // namespace odeon::bridge
