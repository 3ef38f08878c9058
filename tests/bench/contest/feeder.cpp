// A server with the real contests and their routes, and no judge. It makes up registrations,
// submissions and verdicts when asked, and hands them to the contest's actor in process.

#include <fmt/core.h>

#include <deque>
#include <thread>

#include "actors/judge/contests/calendar.h"
#include "actors/judge/contests/contest.h"
#include "actors/judge/contests/routes.h"
#include "actors/judge/problems/problem.h"
#include "actors/judge/submissions/submission.h"
#include "program/program.h"

namespace odeon::judge {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kContest = "bench";
constexpr uint64_t kProblems = 10;
constexpr size_t kMaxUnanswered = 2048;
constexpr Duration kPlayed = 80min;

// Takes what the contest sends on, and does nothing.
class NoJudge : public Entity<Nothing> {
 public:
  static constexpr std::string_view kKind = Submission::kKind;
  using Commands = CommandList<Submit>;

  void on(Turn& /*turn*/, const Submit& /*submit*/) {}
};

// SplitMix64, so that a submission follows from its number alone.
uint64_t scramble(uint64_t number) {
  number += 0x9e3779b97f4a7c15;
  number = (number ^ (number >> 30)) * 0xbf58476d1ce4e5b9;
  number = (number ^ (number >> 27)) * 0x94d049bb133111eb;
  return number ^ (number >> 31);
}

std::string id_of(uint64_t number) {
  return fmt::format("{:016x}{:016x}", scramble(number), number);
}

class Feeder : public Service {
 public:
  std::string_view name() const override { return "judge"; }

  void bind(config::Settings& settings) override {
    settings.count("bench.contestants", contestants_, {1, Contest::kMaxContestants});
    settings.count("bench.verdicts", verdicts_, {1, 100'000'000});
  }

  void declare(Kinds& kinds) override {
    kinds.add<Contest>();
    kinds.add<Calendar>();
    kinds.add<Problem>();
    kinds.add<NoJudge>();
  }

  void declare(Api& api) override {
    declare_contest_routes(api);
    declare_board_routes(api);
    api.route("POST /feed/{what}/{first:number}/{end:number}", Access::any(),
              [this](Request& request) { return feed(request); })
        .about("Feed the contest")
        .answers_nothing();
  }

  void start(Backstage& backstage) override { backstage_ = &backstage; }
  std::vector<Call> demo_data() const override { return {}; }

 private:
  Task feed(Request& request) {
    auto work = std::async(std::launch::async, [&] {
      feed(request.path("what"), std::stoull(request.path("first")),
           std::stoull(request.path("end")));
    });
    while (work.wait_for(0s) != std::future_status::ready) co_await request.pause(10ms);
    work.get();
    co_return no_content();
  }

  void feed(const std::string& what, uint64_t first, uint64_t end) {
    std::deque<std::future<Answer>> answers;
    const auto await_oldest = [&] {
      const Answer answer = answers.front().get();
      if (!answer.body) throw std::runtime_error{answer.body.error().detail()};
      answers.pop_front();
    };
    const auto send = [&](const Message& command) {
      answers.push_back(
          backstage_->call(Call::to({Contest::kKind, kContest}, command, Mode::kWrite)));
      if (answers.size() < kMaxUnanswered) return;
      while (answers.size() > kMaxUnanswered / 2) await_oldest();
    };
    for (uint64_t number = first; number < end; ++number) {
      const uint64_t dice = scramble(~number);
      if (what == "contest") send(schedule());
      if (what == "contestants") send(registration(number));
      if (what == "submissions") {
        send(admission(number, dice % contestants_, (dice >> 32) % kProblems,
                       kPlayed * static_cast<int64_t>(number) / static_cast<int64_t>(verdicts_)));
      }
      if (what == "verdicts")
        send(verdict(number, (dice >> 48) % 2 == 0 ? ACCEPTED : WRONG_ANSWER));
      if (what == "winners") {
        // Someone new solves all problems in the first second.
        send(registration(contestants_ + number));
        for (uint64_t problem = 0; problem < kProblems; ++problem) {
          const uint64_t submission = verdicts_ + number * kProblems + problem;
          send(admission(submission, contestants_ + number, problem, 0s));
          send(verdict(submission, ACCEPTED));
        }
      }
    }
    while (!answers.empty()) await_oldest();
  }

  SaveContest schedule() const {
    SaveContest save;
    Schedule& schedule = *save.mutable_schedule();
    schedule.set_title("Benchmark");
    schedule.set_starts_at(to_millis(start_));
    schedule.set_ends_at(to_millis(start_ + 24h));
    for (uint64_t problem = 0; problem < kProblems; ++problem) {
      schedule.add_problems(fmt::format("problem-{}", problem));
      schedule.add_problem_titles(fmt::format("Problem {}", problem));
    }
    return save;
  }

  static Register registration(uint64_t user) {
    Register command;
    command.mutable_viewer()->set_user_id(fmt::format("user-{:012}", user));
    command.set_name(fmt::format("Contestant {}", user));
    return command;
  }

  Admit admission(uint64_t number, uint64_t user, uint64_t problem, Duration at) const {
    Admit admit;
    admit.set_submission_id(id_of(number));
    Submit& submit = *admit.mutable_submit();
    submit.set_user_id(registration(user).viewer().user_id());
    submit.set_problem_id(fmt::format("problem-{}", problem));
    submit.set_language("python");
    submit.set_submitted_at(to_millis(start() + at));
    return admit;
  }

  static Judged verdict(uint64_t number, Verdict verdict) {
    Judged judged;
    judged.mutable_check()->set_id(id_of(number));
    judged.mutable_check()->set_verdict(verdict);
    judged.set_round(1);
    return judged;
  }

  // The contest's own, which an earlier process may have set.
  Time start() const {
    std::call_once(has_start_, [this] {
      const Call get = Call::to({Contest::kKind, kContest}, GetContest{}, Mode::kRead);
      start_ =
          from_millis(decode<Competition>(backstage_->call(get).get().body.value()).starts_at());
    });
    return start_;
  }

  size_t contestants_ = 100'000;
  size_t verdicts_ = 1'000'000;
  Backstage* backstage_ = nullptr;
  mutable std::once_flag has_start_;
  mutable Time start_ = time_now() - kPlayed;
};

}  // namespace
}  // namespace odeon::judge

int main(int argc, char** argv) {
  odeon::program::Services services;
  services.push_back(std::make_unique<odeon::judge::Feeder>());
  return odeon::program::run(argc, argv, services);
}
