// The recent events of one topic, framed once for all of its subscribers in one protocol.
//
// The frames lie end to end, so a subscriber is only a seq, and gets all that it lacks in one send.
#pragma once

#include <vector>

#include "actors/bridge/frames.h"

namespace odeon::bridge {

class FrameLog {
 public:
  // Where a send stopped.
  struct Cut {
    std::string_view rest;  // Of the frame that it stopped in.
    uint64_t next;          // The seq after that frame.
  };

  // `total_bytes` counts this log among others.
  FrameLog(Protocol protocol, size_t& total_bytes) : protocol_{protocol}, total_{total_bytes} {}
  FrameLog(const FrameLog&) = delete;
  FrameLog& operator=(const FrameLog&) = delete;
  ~FrameLog() { clear(); }

  // `seq` must be end(), unless the log is empty.
  void append(uint64_t seq, std::string_view json);
  void drop_before(uint64_t seq);
  void clear() { drop_before(end()); }

  bool empty() const { return starts_.empty(); }
  uint64_t end() const { return first_ + starts_.size(); }

  // All frames from `seq` on, or from the first if that is later. Valid until the log changes.
  std::string_view from(uint64_t seq) const;
  // For a send of from(seq) that left `unsent` bytes.
  Cut cut(size_t unsent) const;

 private:
  Protocol protocol_;
  size_t& total_;
  uint64_t first_ = 0;
  std::vector<size_t> starts_;
  std::string bytes_;
};

}  // namespace odeon::bridge
