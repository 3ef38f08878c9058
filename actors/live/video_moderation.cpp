// A video's rules: who may post, and how often.

#include <fmt/core.h>

#include "actors/live/video.h"

namespace odeon::live {
namespace {

using std::chrono::seconds;

constexpr char kMutes = 'm';      // Rows by user: Mute. Also the names of the timers that end them.
constexpr char kLastPosts = 'p';  // Notes by user: LastPost.
constexpr int kMutesPerPage = 100;

bool is_in_force(const Mute& mute, Time now) {
  return !mute.has_ends_at() || from_millis(mute.ends_at()) > now;
}

}  // namespace

Result<void> Video::admit(Turn& turn, const std::string& user) {
  const Rules& rules = state_.rules();
  if (rules.closed()) return refuse(CONFLICT, "comments_closed", "comments are closed");

  const auto mute = state_.mutes() > 0 ? turn.get<Mute>(row(kMutes, user)) : std::nullopt;
  if (mute && is_in_force(*mute, turn.now())) {
    return refuse(FORBIDDEN, "muted", "a moderator has muted you on this video").with(*mute);
  }

  if (rules.slow_seconds() == 0) return {};
  const seconds pause{rules.slow_seconds()};
  if (const auto last = turn.recall<LastPost>(row(kLastPosts, user))) {
    const Duration wait = from_millis(last->at()) + pause - turn.received_at();
    if (wait > Duration::zero()) {
      return refuse(TOO_MANY, "slow_mode",
                    fmt::format("slow mode allows one comment every {} s", pause.count()))
          .retry_after(wait);
    }
  }
  LastPost last;
  last.set_at(to_millis(turn.received_at()));
  turn.note(row(kLastPosts, user), last, turn.now() + pause);
  return {};
}

Result<Rules> Video::on(Turn& /*turn*/, const GetRules& /*request*/) { return state_.rules(); }

Result<Rules> Video::on(Turn& turn, const ChangeRules& change) {
  Rules& rules = *state_.mutable_rules();
  if (change.has_slow_seconds()) rules.set_slow_seconds(change.slow_seconds());
  if (change.has_closed()) rules.set_closed(change.closed());
  state_.set_rules_seq(state_.rules_seq() + 1);
  turn.publish(rules_event());
  return rules;
}

// The rules that every video starts with are the stream's first value.
Event Video::rules_event() const {
  return make_event(kRulesStream, state_.rules_seq() + 1, "settings", state_.rules());
}

Result<Mute> Video::on(Turn& turn, const MuteUser& request) {
  const std::string key = row(kMutes, request.user_id());
  if (!turn.get<Mute>(key)) state_.set_mutes(state_.mutes() + 1);
  Mute mute;
  mute.set_user_id(request.user_id());
  if (request.has_seconds()) {
    const Time end = turn.now() + seconds{request.seconds()};
    mute.set_ends_at(to_millis(end));
    UnmuteUser unmute;
    unmute.set_user_id(request.user_id());
    turn.set_timer(key, end, unmute);
  } else {
    turn.cancel_timer(key);
  }
  turn.put(key, mute);
  return mute;
}

void Video::on(Turn& turn, const UnmuteUser& request) {
  const std::string key = row(kMutes, request.user_id());
  if (!turn.get<Mute>(key)) return;
  turn.erase(key);
  turn.cancel_timer(key);
  state_.set_mutes(state_.mutes() - 1);
}

Result<MutePage> Video::on(Turn& turn, const ListMutes& request) {
  MutePage page;
  turn.scan<Mute>(Rows::in(kMutes).after(row(kMutes, request.cursor())), [&](Mute mute) {
    if (page.items_size() == kMutesPerPage) {
      page.set_next_cursor(page.items().rbegin()->user_id());
      return false;
    }
    if (is_in_force(mute, turn.now())) *page.add_items() = std::move(mute);
    return true;
  });
  return page;
}

}  // namespace odeon::live
