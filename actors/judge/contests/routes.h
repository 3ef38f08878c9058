#pragma once

#include "actors/judge/contests/contest.pb.h"
#include "actors/service/api.h"

namespace odeon::judge {

// For contestants, and for an admin to make a contest.
void declare_contest_routes(Api& api);
// For reading and exporting standings.
void declare_board_routes(Api& api);
// For an admin to run a contest.
void declare_jury_routes(Api& api);

Viewer viewer_of(const Request& request);

struct PageWish {
  static constexpr uint64_t kDefaultLimit = 100;
  static constexpr uint64_t kMaxLimit = 1000;

  // From `page` and `limit`.
  static Result<PageWish> read(const Request& request);

  uint64_t skip = 0;
  uint32_t limit = kDefaultLimit;
};

Result<void> check_user(std::string_view name, std::string_view user);
// Of a field of a request, which is `least` at least, and no longer than a contest may be.
Result<Duration> read_minutes(std::string_view name, double minutes, Duration least);

}  // namespace odeon::judge
