// Posts are numbered from 0 and dealt to the videos in turn, so a post's number gives its video
// and its `seq`. In an open loop the number also gives the time at which it is due.
#pragma once

#include <chrono>
#include <cstdint>

namespace odeon::load {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Seconds = std::chrono::duration<double>;

struct Post {
  uint64_t number;
  uint64_t video;  // From 0.
  uint64_t seq;    // From 1 in each video.
};

struct Schedule {
  uint64_t videos = 1;
  Seconds interval{1};  // Between one post and the next, over all videos.
  Time start{};

  Post post(uint64_t number) const { return {number, number % videos, number / videos + 1}; }

  uint64_t number(uint64_t video, uint64_t seq) const { return (seq - 1) * videos + video; }

  Time due(uint64_t number) const {
    return start + std::chrono::ceil<Clock::duration>(interval * number);
  }

  uint64_t count_due_by(Time time) const {
    return time < start ? 0 : static_cast<uint64_t>((time - start) / interval) + 1;
  }
};

}  // namespace odeon::load
