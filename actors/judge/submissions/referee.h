// What submissions ask of a contest, which is defined elsewhere and depends on them.
//
// A submission with a competitionId goes to its contest first, as Admit. The contest answers with
// `submit.no_room` if that is set, or with its own refusal; or else it sends `submit` on to the
// Submission. It then gets Judged for each verdict, and whenever a rejudge begins. It may send
// Rejudge to a submission, and RevealProblem to a problem.
#pragma once

#include "actors/judge/submissions/submission.pb.h"
#include "runtime/entity.h"

namespace odeon::judge {

struct Referee {
  static constexpr std::string_view kKind = "contest";

  Result<Nothing> on(Turn& turn, const Admit& admit);
  void on(Turn& turn, const Judged& judged);
};

}  // namespace odeon::judge
