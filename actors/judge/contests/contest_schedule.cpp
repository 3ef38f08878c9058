// A contest's life: made, started, frozen, ended, closed and final.

#include <fmt/format.h>

#include "actors/judge/contests/calendar.h"
#include "actors/judge/contests/contest.h"
#include "actors/judge/problems/problem.h"

namespace odeon::judge {
namespace {

template <typename Names>
bool contains(const Names& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

double minutes_of(int64_t millis) { return static_cast<double>(millis) / 60'000; }

Refused under_way(std::string_view what) {
  return refuse(CONFLICT, "competition_under_way",
                fmt::format("{}, as the competition has submissions", what));
}

}  // namespace

Competition::Status status_at(Time now, int64_t starts_at, int64_t ends_at) {
  if (now < from_millis(starts_at)) return Competition::UPCOMING;
  return now < from_millis(ends_at) ? Competition::RUNNING : Competition::ENDED;
}

Refused no_such_competition(std::string_view id) {
  return not_found(fmt::format("there is no competition {}", id));
}

Result<SavedContest> Contest::on(Turn& turn, const SaveContest& save) {
  if (auto done = reschedule(turn, save.schedule()); !done) return Refused{done.error()};
  if (save.has_roster_only() && save.roster_only() != state_.roster_only()) {
    save.roster_only() ? limit_to_roster(turn) : state_.set_roster_only(false);
  }
  on(turn, Chime{});
  SavedContest saved;
  *saved.mutable_competition() = describe(turn, /*is_admin=*/true);
  *saved.mutable_entry() = calendar_entry(turn);
  return saved;
}

Result<Competition> Contest::on(Turn& turn, const GetContest& get) {
  const Viewer& viewer = get.viewer();
  if (auto visible = check_visible(turn, viewer); !visible) return Refused{visible.error()};
  Competition competition = describe(turn, viewer.is_admin());
  competition.set_read_at(to_millis(turn.now()));
  if (viewer.has_user_id()) {
    competition.set_registered(turn.get<Entrant>(row(kEntrants, viewer.user_id())).has_value());
  }
  return competition;
}

Result<Competition> Contest::on(Turn& turn, const ExtendContest& extend) {
  if (auto exists = check_exists(turn); !exists) return Refused{exists.error()};
  if (has_ended(turn)) return refuse(CONFLICT, "competition_over", "the competition has ended");
  Schedule next = schedule();
  next.set_ends_at(next.ends_at() + extend.by_ms());
  if (auto done = reschedule(turn, std::move(next)); !done) return Refused{done.error()};
  on(turn, Chime{});
  return describe(turn, /*is_admin=*/true);
}

Result<Competition> Contest::on(Turn& turn, const Unfreeze& /*unfreeze*/) {
  if (auto exists = check_exists(turn); !exists) return Refused{exists.error()};
  if (is_frozen_at(turn.now())) {
    state_.set_unfrozen_at(to_millis(turn.now()));
    announce(turn);
  }
  if (!state_.has_unfrozen_at()) return refuse(CONFLICT, "not_frozen", "the board is not frozen");
  return describe(turn, /*is_admin=*/true);
}

void Contest::on(Turn& turn, const Chime& timer) {
  reveal_problems(turn);
  std::optional<Time> next;
  for (const int64_t at : {schedule().starts_at(), schedule().freezes_at(), schedule().ends_at()}) {
    if (from_millis(at) > turn.now()) next = std::min(next.value_or(Time::max()), from_millis(at));
  }
  next ? turn.set_timer("chime", *next, timer) : turn.cancel_timer("chime");
  announce(turn);
}

void Contest::on(Turn& turn, const NodeCleared& cleared) {
  // The node will say it again.
  if (cleared.ends_at() != schedule().ends_at() || !has_ended(turn)) return;
  if (state_.closing().is_done()) return;
  auto& awaited = *state_.mutable_closing()->mutable_awaited();
  for (const std::string& node : cleared.all_nodes()) {
    if (!contains(awaited, node)) *awaited.Add() = node;
  }
  account_for(turn, cleared.node());
}

Result<Competition> Contest::on(Turn& turn, const WaiveNode& waive) {
  if (auto exists = check_exists(turn); !exists) return Refused{exists.error()};
  if (!contains(state_.closing().awaited(), waive.node())) {
    return refuse(CONFLICT, "node_not_awaited",
                  fmt::format("the competition is not waiting for a node {}", waive.node()));
  }
  account_for(turn, waive.node());
  return describe(turn, /*is_admin=*/true);
}

Result<void> Contest::check_exists(const Turn& turn) const {
  if (state_.has_schedule()) return {};
  return no_such_competition(turn.id());
}

bool Contest::has_started(const Turn& turn) const {
  return turn.now() >= from_millis(schedule().starts_at());
}

bool Contest::has_ended(const Turn& turn) const {
  return turn.now() >= from_millis(schedule().ends_at());
}

bool Contest::is_frozen_at(Time time) const {
  return schedule().has_freezes_at() && time >= from_millis(schedule().freezes_at()) &&
         !state_.has_unfrozen_at();
}

View Contest::view_for(bool is_admin) const {
  return is_admin || state_.has_unfrozen_at() ? View::kLive : View::kFrozen;
}

bool Contest::is_final(const Turn& turn, bool is_admin) const {
  return state_.has_final_at() && (is_admin || !is_frozen_at(turn.now()));
}

Result<void> Contest::reschedule(Turn& turn, Schedule next) {
  if (next.ends_at() - next.starts_at() > kMaxDuration.count()) {
    return invalid("a competition may last for 31 days at most");
  }
  // A freeze that has begun stays where it is when the end moves.
  const bool has_frozen =
      schedule().has_freezes_at() && state_.submissions() > 0 &&
      std::max(to_millis(turn.now()), state_.last_submitted_at()) >= schedule().freezes_at();
  if (has_frozen && next.freeze_ms() == schedule().freeze_ms()) {
    next.set_freezes_at(schedule().freezes_at());
  } else if (next.freeze_ms() > 0) {
    next.set_freezes_at(next.ends_at() - next.freeze_ms());
  }
  if (state_.submissions() > 0) {
    if (auto allowed = check_change(turn, next); !allowed) return allowed;
  }

  if (next.freezes_at() != schedule().freezes_at()) state_.clear_unfrozen_at();
  if (next.scoring() != schedule().scoring()) standings_.reset();
  if (next.ends_at() != schedule().ends_at()) {
    state_.clear_closing();
    state_.clear_final_at();
  }
  *state_.mutable_schedule() = std::move(next);
  return {};
}

// What has been admitted must keep its time, its problem and its side of the freeze.
Result<void> Contest::check_change(const Turn& turn, const Schedule& next) const {
  const Schedule& now = schedule();
  const int64_t last = state_.last_submitted_at();
  if (next.starts_at() != now.starts_at()) return under_way("startsAt cannot change");
  if (!std::ranges::equal(next.problems(), now.problems())) {
    return under_way("problems cannot change");
  }
  if (next.ends_at() != now.ends_at()) {
    if (has_ended(turn)) return under_way("durationMinutes cannot change after the end");
    if (next.ends_at() <= last) return under_way("the end cannot move before the latest one");
  }
  const auto hides_any = [&](const Schedule& one) {
    return one.has_freezes_at() && one.freezes_at() <= last;
  };
  if (next.freezes_at() != now.freezes_at() && (hides_any(now) || hides_any(next))) {
    return under_way("the freeze cannot move past the latest one");
  }
  return {};
}

// Tells the problems only of what has changed, since an admin may have hidden one again.
void Contest::reveal_problems(Turn& turn) {
  google::protobuf::RepeatedPtrField<std::string> shown;
  if (has_started(turn)) shown = schedule().problems();
  RevealProblem reveal;
  reveal.set_competition_id(std::string{turn.id()});
  for (const std::string& id : state_.revealed()) {
    if (!contains(shown, id)) turn.send<Problem>(id, reveal);
  }
  reveal.set_ends_at(schedule().ends_at());
  for (const std::string& id : shown) {
    if (contains(state_.revealed(), id) && state_.revealed_until() == reveal.ends_at()) continue;
    reveal.set_was_hidden(contains(schedule().hidden_problems(), id));
    turn.send<Problem>(id, reveal);
  }
  *state_.mutable_revealed() = std::move(shown);
  state_.set_revealed_until(reveal.ends_at());
}

void Contest::account_for(Turn& turn, const std::string& node) {
  ContestState::Closing& closing = *state_.mutable_closing();
  if (!contains(closing.accounted_for(), node)) closing.add_accounted_for(node);
  if (closing.is_done() || !awaited_nodes().empty()) return;
  closing.set_is_done(true);
  announce(turn);
  review_finality(turn);
}

std::vector<std::string> Contest::awaited_nodes() const {
  std::vector<std::string> nodes;
  for (const std::string& node : state_.closing().awaited()) {
    if (!contains(state_.closing().accounted_for(), node)) nodes.push_back(node);
  }
  return nodes;
}

void Contest::review_finality(Turn& turn) {
  const bool is_settled =
      state_.closing().is_done() && state_.unjudged() == 0 && state_.sweeps().empty();
  if (is_settled == state_.has_final_at()) return;
  is_settled ? state_.set_final_at(to_millis(turn.now())) : state_.clear_final_at();
  announce(turn);
}

Competition Contest::describe(const Turn& turn, bool is_admin) const {
  Competition view;
  view.set_id(std::string{turn.id()});
  view.set_title(schedule().title());
  view.set_status(status_at(turn.now(), schedule().starts_at(), schedule().ends_at()));
  view.set_starts_at(schedule().starts_at());
  view.set_ends_at(schedule().ends_at());
  view.set_duration_minutes(minutes_of(schedule().ends_at() - schedule().starts_at()));
  view.set_scoring(schedule().scoring());
  for (int at = 0; at < schedule().problems_size(); ++at) {
    const std::string& id = schedule().problems(at);
    if (!is_admin && !has_started(turn) && contains(schedule().hidden_problems(), id)) continue;
    view.add_problems(id);
    view.add_problem_titles(schedule().problem_titles(at));
  }
  view.set_problem_count(schedule().problems_size());
  view.set_freeze_minutes(minutes_of(schedule().freeze_ms()));
  if (schedule().has_freezes_at()) view.set_freezes_at(schedule().freezes_at());
  view.set_frozen(is_frozen_at(turn.now()));
  view.set_final(is_final(turn, is_admin));
  view.set_roster_only(state_.roster_only());
  view.set_contestants(state_.contestants());
  if (!is_admin) return view;

  Competition::Progress& progress = *view.mutable_progress();
  progress.set_submissions(state_.submissions());
  progress.set_unjudged(state_.unjudged());
  for (const ContestState::Sweep& one : state_.sweeps()) {
    progress.add_rejudging(schedule().problems(static_cast<int>(one.problem())));
  }
  for (const std::string& node : awaited_nodes()) progress.add_waiting_for(node);
  progress.set_roster_size(state_.roster_size());
  return view;
}

CalendarEntry Contest::calendar_entry(const Turn& turn) const {
  CalendarEntry entry;
  entry.set_revision(state_.revision());
  entry.set_is_closed(state_.closing().is_done());
  CompetitionSummary& summary = *entry.mutable_summary();
  summary.set_id(std::string{turn.id()});
  summary.set_title(schedule().title());
  summary.set_starts_at(schedule().starts_at());
  summary.set_ends_at(schedule().ends_at());
  summary.set_duration_minutes(minutes_of(schedule().ends_at() - schedule().starts_at()));
  summary.set_scoring(schedule().scoring());
  summary.set_problem_count(schedule().problems_size());
  summary.set_roster_only(state_.roster_only());
  return entry;
}

Event Contest::competition_event(const Turn& turn) const {
  return make_event(kCompetitionStream, state_.revision(), "competition",
                    describe(turn, /*is_admin=*/false));
}

void Contest::announce(Turn& turn) {
  state_.set_revision(state_.revision() + 1);
  turn.publish(competition_event(turn));
  turn.send_latest<Calendar>(Calendar::kId, calendar_entry(turn));
  push_soon(turn);
}

}  // namespace odeon::judge
