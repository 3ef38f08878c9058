// What submissions ask of a contest. No contest can be made, so this one admits nothing.
//
// A submission with a competitionId goes to its contest first, as Admit. A contest answers with
// `submit.no_room` if that is set, or with its own refusal; or else it sends `submit` on to the
// Submission. It then gets Judged for each verdict, and whenever a rejudge begins. It may send
// Rejudge to a submission, and RevealProblem to a problem.
#pragma once

#include "actors/judge/submissions/submission.pb.h"
#include "runtime/entity.h"

namespace odeon::judge {

class Referee : public Entity<Nothing> {
 public:
  static constexpr std::string_view kKind = "contest";
  using Commands = CommandList<Admit>;

  Result<Nothing> on(Turn& turn, const Admit& /*admit*/) {
    return not_found("there is no competition " + std::string{turn.id()});
  }
};

}  // namespace odeon::judge
