// A contest on the harness, with a stand-in for its submissions, so that a test gives the verdicts.
#pragma once

#include "actors/judge/contests/calendar.h"
#include "actors/judge/contests/contest.h"
#include "actors/judge/problems/catalog.h"
#include "actors/judge/problems/problem.h"
#include "actors/judge/submissions/submission.h"
#include "tests/support/harness.h"

namespace odeon::judge {

// Counts the rounds that it has been asked for.
class Rounds : public Entity<Begin> {
 public:
  static constexpr std::string_view kKind = Submission::kKind;
  using Commands = CommandList<Submit, TurnAway, Rejudge, GetSubmission>;

  void on(Turn& /*turn*/, const Submit& /*submit*/) { state_.set_round(1); }
  void on(Turn& /*turn*/, const TurnAway& /*away*/) {}
  void on(Turn& /*turn*/, const Rejudge& /*rejudge*/) { state_.set_round(state_.round() + 1); }
  Result<Begin> on(Turn& /*turn*/, const GetSubmission& /*get*/) { return state_; }
};

class Arena : public test::Harness {
 public:
  static constexpr std::string_view kId = "cup";

  // It has the hidden problems "a", "b" and "c", and starts in a minute.
  explicit Arena(Scoring scoring = TIME, Duration freeze = {}) : Harness{kinds()} {
    Schedule& schedule = *saved.mutable_schedule();
    schedule.set_starts_at(to_millis(start));
    schedule.set_ends_at(to_millis(start + std::chrono::minutes{90}));
    schedule.set_freeze_ms(freeze.count());
    schedule.set_scoring(scoring);
    for (const char* id : {"a", "b", "c"}) {
      SaveProblem problem;
      problem.mutable_summary()->set_hidden(true);
      problem.mutable_rules()->set_tests(1);
      call<Problem>(id, problem).value();
      schedule.add_problems(id);
      schedule.add_problem_titles(id);
      schedule.add_hidden_problems(id);
    }
    ask(saved).value();
  }

  template <typename Command>
  Result<ReplyTo<Contest, Command>> ask(const Command& command) {
    return call<Contest>(kId, command);
  }

  void go_to(Duration since_start) { advance(start + since_start - now()); }

  Result<Registration> enter(const std::string& user) {
    Register command;
    command.mutable_viewer()->set_user_id(user);
    command.set_name(user);
    return ask(command);
  }

  // Gives its id.
  Result<std::string> submit(const std::string& user, const std::string& problem, Duration at) {
    Admit admit;
    admit.set_submission_id("s" + std::to_string(++submissions_));
    admit.mutable_submit()->set_user_id(user);
    admit.mutable_submit()->set_problem_id(problem);
    admit.mutable_submit()->set_submitted_at(to_millis(start + at));
    return ask(admit).map([&](const Admitted& /*admitted*/) { return admit.submission_id(); });
  }

  // With no verdict, that round has begun.
  void judge(const std::string& id, Verdict verdict, uint32_t round = 1) {
    Judged judged;
    judged.mutable_check()->set_id(id);
    if (verdict != VERDICT_UNSET) judged.mutable_check()->set_verdict(verdict);
    judged.set_round(round);
    ask(judged).value();
  }

  uint32_t round_of(const std::string& id) { return call<Rounds>(id, GetSubmission{})->round(); }

  void clear(const std::string& node, const std::vector<std::string>& all_nodes) {
    NodeCleared cleared;
    cleared.set_node(node);
    cleared.set_ends_at(competition().ends_at());
    cleared.mutable_all_nodes()->Add(all_nodes.begin(), all_nodes.end());
    ask(cleared).value();
  }

  Competition competition(bool is_admin = true) {
    GetContest get;
    get.mutable_viewer()->set_is_admin(is_admin);
    return ask(get).value();
  }

  Leaderboard board(bool is_admin = false, ReadBoard read = {}) {
    read.mutable_viewer()->set_is_admin(is_admin);
    read.set_with_cells(true);
    if (read.limit() == 0) read.set_limit(1000);
    return ask(read).value().board();
  }

  std::vector<Event> stream(std::string_view name) {
    std::vector<Event> all = events<Contest>(kId);
    std::erase_if(all, [&](const Event& event) { return event.stream() != name; });
    return all;
  }

  Time start = now() + std::chrono::minutes{1};
  SaveContest saved;

 private:
  static Kinds kinds() {
    Kinds all;
    all.add<Contest>();
    all.add<Calendar>();
    all.add<Problem>();
    all.add<Catalog>();
    all.add<Rounds>();
    return all;
  }

  size_t submissions_ = 0;
};

}  // namespace odeon::judge
