// One problem. Its tests are chunks that its rules name, so no command here can give one away.
//
// Its version counts the changes to how it is judged. The catalog hears of every change to what
// it lists.
#pragma once

#include "actors/judge/problems/problem.pb.h"
#include "runtime/entity.h"

namespace odeon::judge {

class Problem : public Entity<ProblemState> {
 public:
  static constexpr std::string_view kKind = "problem";
  using Commands = CommandList<SaveProblem, GetProblem, GetListing, SetVisibility, RevealProblem>;

  Result<ProblemDetails> on(Turn& turn, const SaveProblem& save);
  Result<ProblemDetails> on(Turn& turn, const GetProblem& get);
  Result<Listing> on(Turn& /*turn*/, const GetListing& /*get*/) { return state_.listing(); }
  Result<Listing> on(Turn& turn, const SetVisibility& visibility);
  void on(Turn& turn, const RevealProblem& reveal);

 private:
  void list(Turn& turn, bool hidden);
};

// The contests through which alone the problem takes submissions at `time`.
std::vector<std::string> reserved_by(const ProblemState& problem, Time time);

}  // namespace odeon::judge
