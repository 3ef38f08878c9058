// What submissions ask of a contest.
//
// A submission with a competitionId goes to its contest first, as Admit. The contest answers with
// its own refusal, which it also sends the Submission as TurnAway, or with `submit.no_room` if that
// is set; or else it sends `submit` on to the Submission. It then gets Judged for each verdict, and
// whenever a rejudge begins.
#pragma once

#include "actors/judge/submissions/submission.pb.h"
#include "runtime/entity.h"

namespace odeon::judge {

class Referee {
 public:
  static constexpr std::string_view kKind = "contest";

  virtual Result<Admitted> on(Turn& turn, const Admit& admit) = 0;
  virtual void on(Turn& turn, const Judged& judged) = 0;

 protected:
  ~Referee() = default;
};

}  // namespace odeon::judge
