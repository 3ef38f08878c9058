#pragma once

#include "runtime/entity.h"
#include "tests/unit/guide/poll.pb.h"

namespace odeon::guide {

// A question that each user may answer once, until it closes.
class Poll : public Entity<PollState> {
 public:
  static constexpr std::string_view kKind = "poll";
  using Commands = CommandList<Open, Vote, Close, ReadStream>;

  Result<Tally> on(Turn& turn, const Open& open) {
    turn.set_timer("close", turn.now() + std::chrono::minutes{open.minutes()}, Close{});
    state_.mutable_tally()->set_open(true);
    return announce(turn);
  }

  Result<Tally> on(Turn& turn, const Vote& vote) {
    Tally& tally = *state_.mutable_tally();
    const std::string key = row('v', vote.user());
    if (!tally.open()) return refuse(CONFLICT, "poll_closed", "the poll is closed").with(tally);
    if (turn.get<Vote>(key)) return refuse(CONFLICT, "already_voted", "you have voted");
    turn.put(key, vote);
    vote.yes() ? tally.set_yes(tally.yes() + 1) : tally.set_no(tally.no() + 1);
    return announce(turn);
  }

  void on(Turn& turn, const Close& /*timer*/) {
    state_.mutable_tally()->set_open(false);
    announce(turn);
  }

  Result<StreamPage> on(Turn& /*turn*/, const ReadStream& /*read*/) {
    return current_value(event());
  }

 private:
  Event event() const { return make_event("polls", state_.changes(), "tally", state_.tally()); }

  Tally announce(Turn& turn) {
    state_.set_changes(state_.changes() + 1);
    turn.publish(event());
    return state_.tally();
  }
};

}  // namespace odeon::guide
