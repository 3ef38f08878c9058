#include "actors/judge/submissions/submission.h"

#include "actors/judge/submissions/author.h"
#include "actors/judge/submissions/queue.h"
#include "actors/judge/submissions/referee.h"

namespace odeon::judge {
namespace {

constexpr std::string_view kSubmit = "s";
constexpr std::string_view kReport = "r";
constexpr std::string_view kRefusal = "x";  // A note.

Refused no_such_submission() { return not_found("there is no such submission"); }

}  // namespace

Acknowledgement acknowledgement(std::string_view id, Stage status) {
  Acknowledgement answer;
  answer.set_id(std::string{id});
  answer.set_status(status);
  return answer;
}

Result<Acknowledgement> Submission::on(Turn& turn, const Submit& submit) {
  if (exists()) return acknowledgement(turn.id(), QUEUED);
  if (submit.has_no_room()) return Refused{submit.no_room()};
  Check& check = *state_.mutable_check();
  check.set_id(std::string{turn.id()});
  check.set_user_id(submit.user_id());
  check.set_problem_id(submit.problem_id());
  check.set_language(submit.language());
  check.set_submitted_at(submit.submitted_at());
  if (submit.has_competition_id()) check.set_competition_id(submit.competition_id());
  state_.set_is_trial(submit.is_trial());
  turn.put(kSubmit, submit);
  begin_round(turn);
  if (!state_.is_trial()) turn.send<Author>(check.user_id(), check);
  return acknowledgement(turn.id(), QUEUED);
}

void Submission::on(Turn& turn, const TurnAway& away) {
  turn.note(kRefusal, away.refusal(), turn.now() + kRefusalLife);
}

Result<SubmissionDetails> Submission::on(Turn& turn, const GetSubmission& get) {
  if (!exists() && get.may_be_pending()) {
    if (auto refusal = turn.recall<Refusal>(kRefusal)) return Refused{std::move(*refusal)};
    return SubmissionDetails{};
  }
  if (!exists() || (get.has_only_for_user() && get.only_for_user() != state_.check().user_id())) {
    return no_such_submission();
  }
  SubmissionDetails details;
  details.set_seq(state_.seq());
  *details.mutable_check() = full_check(turn);
  if (get.with_code()) details.mutable_check()->set_code(turn.get<Submit>(kSubmit).value().code());
  return details;
}

Result<Work> Submission::on(Turn& turn, const Begin& begin) {
  Work work;
  if (!is_open(begin.round())) return work;
  *work.mutable_submit() = turn.get<Submit>(kSubmit).value();
  state_.mutable_check()->set_status(RUNNING);
  state_.mutable_check()->set_passed(0);
  announce(turn);
  return work;
}

void Submission::on(Turn& turn, const Advance& advance) {
  if (!is_open(advance.round())) return;
  state_.mutable_check()->set_passed(advance.passed());
  state_.mutable_check()->set_total(advance.total());
  announce(turn);
}

void Submission::on(Turn& turn, const Finish& finish) {
  if (!is_open(finish.round())) return;
  const Report& report = finish.report();
  Check& check = *state_.mutable_check();
  check.set_status(DONE);
  check.set_verdict(report.verdict());
  check.set_passed(report.passed());
  check.set_total(report.total());
  check.set_time_ms(report.time_ms());
  check.set_memory_kb(report.memory_kb());
  if (finish.has_problem_version()) check.set_problem_version(finish.problem_version());
  turn.put(kReport, report);
  announce(turn);

  Settled settled;
  settled.set_submission_id(check.id());
  settled.set_round(state_.round());
  turn.send<Queue>(Queue::kId, settled);
  if (state_.is_trial()) return turn.set_timer("forget", turn.now() + kTrialLife, ForgetTrial{});
  tell_author_and_contest(turn);
}

Result<Acknowledgement> Submission::on(Turn& turn, const Rejudge& /*rejudge*/) {
  if (!exists() || state_.is_trial()) return no_such_submission();
  Check& check = *state_.mutable_check();
  check.clear_verdict();
  check.clear_passed();
  check.clear_total();
  check.clear_time_ms();
  check.clear_memory_kb();
  check.clear_problem_version();
  turn.erase(kReport);
  begin_round(turn);
  tell_author_and_contest(turn);
  return acknowledgement(turn.id(), QUEUED);
}

void Submission::on(Turn& turn, const ForgetTrial& /*timer*/) {
  turn.erase(kSubmit);
  turn.erase(kReport);
  state_.Clear();
}

Result<StreamPage> Submission::on(Turn& turn, const ReadStream& /*read*/) {
  if (!exists()) {
    return Refused{
        turn.recall<Refusal>(kRefusal).value_or(not_found("there is no such topic").value())};
  }
  StreamPage page = current_value(event(turn));
  page.set_owner(state_.check().user_id());
  return page;
}

bool Submission::is_open(uint32_t round) const {
  return exists() && round == state_.round() && state_.check().status() != DONE;
}

Check Submission::full_check(Turn& turn) const {
  Check check = state_.check();
  if (check.status() != DONE) return check;
  Report report = turn.get<Report>(kReport).value();
  if (!report.detail().empty()) check.set_detail(report.detail());
  *check.mutable_samples() = std::move(*report.mutable_samples());
  return check;
}

Event Submission::event(Turn& turn) const {
  return make_event(kSubmissionStream, state_.seq(), "submission", full_check(turn));
}

void Submission::begin_round(Turn& turn) {
  state_.set_round(state_.round() + 1);
  state_.mutable_check()->set_status(QUEUED);
  Job job;
  job.set_submission_id(state_.check().id());
  job.set_round(state_.round());
  job.set_user_id(state_.check().user_id());
  job.set_language(state_.check().language());
  job.set_is_for_contest(state_.check().has_competition_id());
  turn.send<Queue>(Queue::kId, job);
  announce(turn);
}

void Submission::announce(Turn& turn) {
  state_.set_seq(state_.seq() + 1);
  turn.publish(event(turn));
}

void Submission::tell_author_and_contest(Turn& turn) const {
  const Check& check = state_.check();
  turn.send<Author>(check.user_id(), check);
  if (!check.has_competition_id()) return;
  Judged judged;
  *judged.mutable_check() = check;
  judged.set_round(state_.round());
  turn.send<Referee>(check.competition_id(), judged);
}

}  // namespace odeon::judge
