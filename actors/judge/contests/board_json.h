#pragma once

#include "actors/judge/contests/views.pb.h"

namespace odeon::judge {

// The same text as to_json() gives, in a fraction of the time that reflection takes.
std::string board_json(const Leaderboard& board);

}  // namespace odeon::judge
