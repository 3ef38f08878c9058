// A contest's submissions: admitted, judged, judged again and listed.

#include <fmt/core.h>

#include "actors/judge/contests/contest.h"
#include "actors/judge/submissions/author.h"
#include "actors/judge/submissions/submission.h"

namespace odeon::judge {
namespace {

// Bounds the work of one turn that goes through the tries.
constexpr size_t kMaxLooks = 5000;
constexpr Duration kSweepPause{100};

bool awaits_verdict(const Try& attempt) { return attempt.round() > attempt.judged_round(); }
bool is_in_rejudge(const Try& attempt) {
  return awaits_verdict(attempt) && attempt.verdict() != VERDICT_UNSET;
}

Admitted admitted(const Try& attempt) {
  Admitted answer;
  answer.set_submitted_at(attempt.submitted_at());
  return answer;
}

}  // namespace

Result<Admitted> Contest::on(Turn& turn, const Admit& admit) {
  const Submit& submit = admit.submit();
  const std::string& id = admit.submission_id();
  if (const auto known = turn.get<Try>(row(kTries, id))) return admitted(*known);

  auto entrant = turn.get<Entrant>(row(kEntrants, submit.user_id()));
  const auto problem = check_admission(turn, admit, entrant).and_then([&] {
    return problem_number(turn, submit.problem_id());
  });
  if (!problem) {
    TurnAway away;
    *away.mutable_refusal() = problem.error();
    turn.send<Submission>(id, away);
    return Refused{problem.error()};
  }
  if (submit.has_no_room()) return Refused{submit.no_room()};

  Try attempt;
  attempt.set_id(id);
  attempt.set_user_id(submit.user_id());
  attempt.set_problem(*problem);
  attempt.set_language(submit.language());
  attempt.set_submitted_at(submit.submitted_at());
  attempt.set_is_hidden(is_frozen_at(from_millis(submit.submitted_at())));
  attempt.set_round(1);
  TryPointer pointer;
  pointer.set_id(id);
  pointer.set_problem(*problem);
  pointer.set_submitted_at(submit.submitted_at());
  turn.put(row(kTriesByTime, submit.submitted_at(), id), pointer);
  turn.put(row(kTriesByUser, entrant->number(), *problem, submit.submitted_at(), id), pointer);
  state_.set_submissions(state_.submissions() + 1);
  state_.set_last_submitted_at(std::max(state_.last_submitted_at(), submit.submitted_at()));
  record(turn, *entrant, std::nullopt, attempt);
  turn.send<Submission>(id, submit);
  return admitted(attempt);
}

void Contest::on(Turn& turn, const Judged& judged) {
  const auto before = turn.get<Try>(row(kTries, judged.check().id()));
  if (!before || judged.round() <= before->judged_round()) return;
  Try after = *before;
  after.set_round(std::max(after.round(), judged.round()));
  if (judged.check().has_verdict()) {
    after.set_judged_round(judged.round());
    after.set_verdict(judged.check().verdict());
  }
  replace(turn, *before, after);
  review_finality(turn);
}

Result<Competition> Contest::on(Turn& turn, const RejudgeProblem& rejudge) {
  const auto problem =
      check_exists(turn).and_then([&] { return problem_number(turn, rejudge.problem_id()); });
  if (!problem) return Refused{problem.error()};
  auto& sweeps = *state_.mutable_sweeps();
  const auto begun = std::ranges::find(sweeps, *problem, &ContestState::Sweep::problem);
  ContestState::Sweep& from_the_start = begun != sweeps.end() ? *begun : *sweeps.Add();
  from_the_start.set_problem(*problem);
  from_the_start.clear_after();
  on(turn, ContinueRejudging{});
  return describe(turn, /*is_admin=*/true);
}

void Contest::on(Turn& turn, const ContinueRejudging& timer) {
  auto& sweeps = *state_.mutable_sweeps();
  if (!sweeps.empty() && sweep(turn, sweeps[0])) sweeps.erase(sweeps.begin());
  if (!sweeps.empty()) turn.set_timer("rejudge", turn.now() + kSweepPause, timer);
  review_finality(turn);
}

Result<ContestSubmissionPage> Contest::on(Turn& turn, const ListTries& list) {
  if (auto exists = check_exists(turn); !exists) return Refused{exists.error()};
  const ListSubmissions& wanted = list.page();
  ContestSubmissionPage page;
  size_t looks = 0;
  std::string cursor;
  const auto visit = [&](const TryPointer& pointer) {
    if (static_cast<uint32_t>(page.items_size()) == wanted.page_size() || looks == kMaxLooks) {
      page.set_next_cursor(cursor);
      return false;
    }
    cursor = submission_cursor(pointer.submitted_at(), pointer.id());
    const std::string& problem = schedule().problems(static_cast<int>(pointer.problem()));
    ++looks;
    if (!wanted.problem_id().empty() && wanted.problem_id() != problem) return true;
    const Try attempt = turn.get<Try>(row(kTries, pointer.id())).value();
    if (list.verdict() != VERDICT_UNSET && list.verdict() != attempt.verdict()) return true;
    ContestSubmission& item = *page.add_items();
    item.set_id(attempt.id());
    item.set_user_id(attempt.user_id());
    item.set_name(turn.get<Entrant>(row(kEntrants, attempt.user_id())).value().name());
    item.set_problem_id(problem);
    item.set_language(attempt.language());
    item.set_submitted_at(attempt.submitted_at());
    if (!awaits_verdict(attempt)) item.set_verdict(attempt.verdict());
    return true;
  };

  const int64_t before_at = wanted.has_before_at() ? wanted.before_at() : INT64_MAX;
  const std::string end = row(kTriesByTime, before_at, wanted.before_id());
  if (!list.has_user_id()) {
    turn.scan<TryPointer>(Rows::in(kTriesByTime).before(end).descending(), visit);
    return page;
  }
  for (const TryPointer& one : tries_of(turn, list.user_id())) {
    if (row(kTriesByTime, one.submitted_at(), one.id()) < end && !visit(one)) break;
  }
  return page;
}

Result<uint32_t> Contest::problem_number(const Turn& turn, const std::string& id) const {
  const auto found = std::ranges::find(schedule().problems(), id);
  if (found != schedule().problems().end()) return found - schedule().problems().begin();
  return refuse(CONFLICT, "problem_not_in_competition",
                fmt::format("{} is not a problem of the competition {}", id, turn.id()));
}

Result<void> Contest::check_admission(Turn& turn, const Admit& admit,
                                      const std::optional<Entrant>& entrant) const {
  Viewer viewer;
  viewer.set_user_id(admit.submit().user_id());
  viewer.set_is_admin(admit.is_admin());
  if (auto visible = check_visible(turn, viewer); !visible) return visible;
  const Time submitted_at = from_millis(admit.submit().submitted_at());
  const auto status = status_at(submitted_at, schedule().starts_at(), schedule().ends_at());
  if (status == Competition::UPCOMING) {
    return refuse(CONFLICT, "competition_not_started",
                  fmt::format("the competition {} has not started", turn.id()));
  }
  // Once it is closed, only a node that was waived can hold one from before the end.
  if (status == Competition::ENDED || state_.closing().is_done()) {
    return refuse(CONFLICT, "competition_over",
                  fmt::format("the competition {} has ended", turn.id()));
  }
  if (!entrant)
    return refuse(CONFLICT, "not_registered", "you are not registered for the competition");
  if (entrant->is_disqualified()) return refuse(CONFLICT, "disqualified", "you are disqualified");
  return {};
}

// Stores a try that is new or has changed, and all that follows from it.
void Contest::record(Turn& turn, Entrant& entrant, const std::optional<Try>& before,
                     const Try& after) {
  turn.put(row(kTries, after.id()), after);
  const auto change_in = [&](auto holds) {
    return int{holds(after)} - int{before && holds(*before)};
  };
  state_.set_unjudged(state_.unjudged() + change_in(awaits_verdict));
  state_.set_in_rejudge(state_.in_rejudge() + change_in(is_in_rejudge));
  if (before && before->verdict() == after.verdict()) return;

  while (entrant.live_size() < schedule().problems_size()) entrant.add_live();
  if (after.is_hidden() && entrant.frozen().empty()) *entrant.mutable_frozen() = entrant.live();
  const View shown = view_for(/*is_admin=*/false);
  const Score old_score = score_of(entrant, shown, schedule().scoring());
  const auto at_ms = static_cast<uint32_t>(after.submitted_at() - schedule().starts_at());
  for (const View view : {View::kLive, View::kFrozen}) {
    auto& tallies = view == View::kLive ? *entrant.mutable_live() : *entrant.mutable_frozen();
    if (tallies.empty()) continue;
    Tally& tally = tallies[static_cast<int>(after.problem())];
    const Effect old_effect = before ? effect_of(*before, view) : Effect::kNone;
    if (!adjust(tally, at_ms, old_effect, effect_of(after, view))) {
      tally = recount(turn, entrant, after.problem(), view);
    }
  }
  store(turn, entrant);
  if (score_of(entrant, shown, schedule().scoring()) != old_score) push_soon(turn);
}

Tally Contest::recount(Turn& turn, const Entrant& entrant, uint32_t problem, View view) const {
  std::vector<TimedEffect> tries;
  turn.scan<TryPointer>(
      Rows::in(kTriesByUser, entrant.number(), problem), [&](const TryPointer& one) {
        tries.push_back({static_cast<uint32_t>(one.submitted_at() - schedule().starts_at()),
                         effect_of(turn.get<Try>(row(kTries, one.id())).value(), view)});
        return tries.back().effect != Effect::kAccepted;
      });
  return count(tries);
}

void Contest::replace(Turn& turn, const Try& before, const Try& after) {
  Entrant entrant = turn.get<Entrant>(row(kEntrants, after.user_id())).value();
  record(turn, entrant, before, after);
}

// Sends some more of a problem's tries to be judged again. Returns whether all have been sent.
bool Contest::sweep(Turn& turn, ContestState::Sweep& sweep) {
  std::vector<std::string> ids;
  size_t looks = 0;
  bool is_done = true;
  turn.scan<TryPointer>(Rows::in(kTriesByTime).after(sweep.after()), [&](const TryPointer& one) {
    is_done = ++looks <= kMaxLooks && state_.in_rejudge() + ids.size() < kRejudgeWindow;
    if (!is_done) return false;
    sweep.set_after(row(kTriesByTime, one.submitted_at(), one.id()));
    if (one.problem() == sweep.problem()) ids.push_back(one.id());
    return true;
  });
  for (const std::string& id : ids) {
    const Try before = turn.get<Try>(row(kTries, id)).value();
    Try after = before;
    after.set_round(after.round() + 1);
    replace(turn, before, after);
    turn.send<Submission>(id, Rejudge{});
  }
  return is_done;
}

// Newest first.
std::vector<TryPointer> Contest::tries_of(Turn& turn, const std::string& user) const {
  std::vector<TryPointer> tries;
  const auto entrant = turn.get<Entrant>(row(kEntrants, user));
  if (!entrant) return tries;
  turn.scan<TryPointer>(Rows::in(kTriesByUser, entrant->number()), [&](TryPointer one) {
    tries.push_back(std::move(one));
    return true;
  });
  std::ranges::sort(tries, std::greater{}, [](const TryPointer& one) {
    return std::pair{one.submitted_at(), std::string_view{one.id()}};
  });
  return tries;
}

}  // namespace odeon::judge
