#include "load/comment.h"

#include <fmt/compile.h>

#include <algorithm>

namespace odeon::load {
namespace {

constexpr std::string_view kCreatedAt = "2027-01-02T08:09:44.123Z";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

}  // namespace

std::string video_name(uint64_t video) { return fmt::format(FMT_COMPILE("v{}"), video + 1); }

std::string message_text(uint64_t seq) { return fmt::format(FMT_COMPILE("Comment {:012}"), seq); }

std::string comment_text(uint64_t video, uint64_t seq) {
  return fmt::format(FMT_COMPILE(R"({{"id":{},"videoId":"{}","userId":"u1","name":"Bot",)"
                                 R"("message":"{}","createdAt":"{}"}})"),
                     seq, video_name(video), message_text(seq), kCreatedAt);
}

std::string event_text(uint64_t video, uint64_t seq) {
  return fmt::format(
      FMT_COMPILE(R"({{"topic":"comments/{}","seq":{},"type":"comment","data":{}}})"),
      video_name(video), seq, comment_text(video, seq));
}

bool same_but_for_time(std::string_view expected, std::string_view actual) {
  const size_t begin = expected.rfind(kCreatedAt);
  if (begin == std::string_view::npos || expected.size() != actual.size()) {
    return expected == actual;
  }
  const size_t end = begin + kCreatedAt.size();
  const auto same_shape = [](char a, char b) { return is_digit(a) ? is_digit(b) : a == b; };
  return actual.starts_with(expected.substr(0, begin)) && actual.ends_with(expected.substr(end)) &&
         std::equal(kCreatedAt.begin(), kCreatedAt.end(), actual.begin() + begin, same_shape);
}

}  // namespace odeon::load
