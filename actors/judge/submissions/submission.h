// One solution, from its receipt to its verdict.
//
// Its job may run any number of times, but the first report of a round is the only one that counts.
// The queue, its author's history and its contest each hear of that exactly once.
#pragma once

#include "actors/judge/submissions/submission.pb.h"
#include "runtime/entity.h"

namespace odeon::judge {

constexpr std::string_view kSubmissionStream = "submissions";

class Submission : public Entity<SubmissionState> {
 public:
  static constexpr std::string_view kKind = "submission";
  static constexpr Duration kTrialLife = std::chrono::hours{1};
  static constexpr Duration kRefusalLife = std::chrono::hours{24};
  using Commands = CommandList<Submit, TurnAway, GetSubmission, Begin, Advance, Finish, Rejudge,
                               ForgetTrial, ReadStream>;

  Result<Acknowledgement> on(Turn& turn, const Submit& submit);
  void on(Turn& turn, const TurnAway& away);
  Result<SubmissionDetails> on(Turn& turn, const GetSubmission& get);
  Result<Work> on(Turn& turn, const Begin& begin);
  void on(Turn& turn, const Advance& advance);
  void on(Turn& turn, const Finish& finish);
  Result<Acknowledgement> on(Turn& turn, const Rejudge& rejudge);
  void on(Turn& turn, const ForgetTrial& timer);
  Result<StreamPage> on(Turn& turn, const ReadStream& read);

 private:
  bool exists() const { return state_.round() > 0; }
  bool is_open(uint32_t round) const;
  Check full_check(Turn& turn) const;
  Event event(Turn& turn) const;
  void begin_round(Turn& turn);
  void announce(Turn& turn);
  void tell_author_and_contest(Turn& turn) const;
};

Acknowledgement acknowledgement(std::string_view id, Stage status);

}  // namespace odeon::judge
