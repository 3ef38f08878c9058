#include "actors/judge/contests/scoring.h"

#include <algorithm>
#include <tuple>

namespace odeon::judge {
namespace {

void add(Tally& tally, Effect effect, int change) {
  if (effect == Effect::kPending) tally.set_pending(tally.pending() + change);
  if (effect == Effect::kRejected) tally.set_rejected(tally.rejected() + change);
}

bool is_before_solve(const Tally& tally, uint32_t at_ms) {
  return !tally.has_solved_ms() || at_ms < tally.solved_ms();
}

}  // namespace

Effect effect_of(const Try& attempt, View view) {
  if (view == View::kFrozen && attempt.is_hidden()) return Effect::kPending;
  switch (attempt.verdict()) {
    case VERDICT_UNSET:
      return Effect::kPending;
    case ACCEPTED:
      return Effect::kAccepted;
    case COMPILE_ERROR:
    case JUDGE_ERROR:
      return Effect::kNone;
    default:
      return Effect::kRejected;
  }
}

bool adjust(Tally& tally, uint32_t at_ms, Effect before, Effect after) {
  if (before == after || (tally.has_solved_ms() && at_ms > tally.solved_ms())) return true;
  if (before == Effect::kAccepted || after == Effect::kAccepted) return false;
  if (is_before_solve(tally, at_ms)) {
    add(tally, before, -1);
    add(tally, after, 1);
  }
  return true;
}

Tally count(std::span<const TimedEffect> tries) {
  Tally tally;
  const auto solve = std::ranges::find(tries, Effect::kAccepted, &TimedEffect::effect);
  if (solve != tries.end()) tally.set_solved_ms(solve->at_ms);
  for (const auto& [at_ms, effect] : tries) {
    if (is_before_solve(tally, at_ms)) add(tally, effect, 1);
  }
  return tally;
}

const google::protobuf::RepeatedPtrField<Tally>& tallies_of(const Entrant& entrant, View view) {
  if (entrant.is_disqualified()) return Entrant::default_instance().live();
  return view == View::kFrozen && !entrant.frozen().empty() ? entrant.frozen() : entrant.live();
}

bool Score::beats(const Score& other) const {
  return std::tuple{is_disqualified, other.solved, penalty_minutes, time_seconds} <
         std::tuple{other.is_disqualified, solved, other.penalty_minutes, other.time_seconds};
}

Score score_of(const Entrant& entrant, View view, Scoring scoring) {
  Score score{.is_disqualified = entrant.is_disqualified()};
  for (const Tally& tally : tallies_of(entrant, view)) {
    if (!tally.has_solved_ms()) continue;
    const uint32_t seconds = tally.solved_ms() / 1000;
    ++score.solved;
    score.time_seconds = std::max(score.time_seconds, seconds);
    if (scoring == ICPC) score.penalty_minutes += seconds / 60 + kPenaltyMinutes * tally.rejected();
  }
  return score;
}

}  // namespace odeon::judge
