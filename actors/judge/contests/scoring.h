// How tries become a score. The result depends only on each try's time and latest verdict, and not
// on the order in which verdicts come.
#pragma once

#include <span>

#include "actors/judge/contests/contest.pb.h"

namespace odeon::judge {

constexpr uint32_t kPenaltyMinutes = 20;

// The board as it is, and as the freeze leaves it. They are the same until a try is hidden.
enum class View : uint8_t { kLive, kFrozen };

// What a try does to its tally.
enum class Effect : uint8_t { kNone, kPending, kRejected, kAccepted };

Effect effect_of(const Try& attempt, View view);

// The try made `at_ms` after the start now has another effect. Returns false, and changes nothing,
// if that may move the solve: the tries must then be counted again.
bool adjust(Tally& tally, uint32_t at_ms, Effect before, Effect after);

struct TimedEffect {
  uint32_t at_ms;
  Effect effect;
};

// Of tries in the order of their times. Those after the first accepted one may be left out.
Tally count(std::span<const TimedEffect> tries);

// Empty for one who has not submitted, or is disqualified.
const google::protobuf::RepeatedPtrField<Tally>& tallies_of(const Entrant& entrant, View view);

struct Score {
  bool operator==(const Score&) const = default;
  bool beats(const Score& other) const;

  uint16_t solved = 0;
  bool is_disqualified = false;
  uint32_t penalty_minutes = 0;  // 0 with scoring by time.
  uint32_t time_seconds = 0;     // Of the latest new solve.
};

Score score_of(const Entrant& entrant, View view, Scoring scoring);

}  // namespace odeon::judge
