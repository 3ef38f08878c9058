#pragma once

#include "actors/service/api.h"
#include "tests/unit/guide/poll.h"

namespace odeon::guide {

inline Task cast_vote(Request& request) {
  Vote& vote = request.body<Vote>();
  vote.set_user(request.user().user);
  co_return ok(co_await request.write<Poll>(request.path("id"), vote));
}

inline void declare_routes(Api& api) {
  api.route("POST /polls/{id}/votes", Access::user(), cast_vote)
      .about("Cast a vote")
      .body<Vote>()
      .answers<Tally>();
  api.topic<Poll>("polls", Topic::Delivery::kCurrentValue, Access::any()).event<Tally>("tally");
}

}  // namespace odeon::guide
