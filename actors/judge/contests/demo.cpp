#include "actors/judge/contests/demo.h"

#include <fmt/core.h>

#include "actors/judge/contests/contest.h"

namespace odeon::judge {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kRunning = "demo";
constexpr int kBots = 8;

// The bots' submissions go through the judge like any others.
struct Solution {
  const char* problem;
  const char* right;
};

constexpr std::array kSolutions{Solution{"two-sum", R"(class Solution:
    def twoSum(self, nums, target):
        seen = {}
        for index, number in enumerate(nums):
            if target - number in seen:
                return [seen[target - number], index]
            seen[number] = index
)"},
                                Solution{"sum-of-pairs", R"(for _ in range(int(input())):
    print(sum(map(int, input().split())))
)"}};
constexpr const char* kWrong = "raise NotImplementedError\n";

Call to(std::string_view contest, const Message& command) {
  return Call::to({Contest::kKind, contest}, command, Mode::kWrite);
}

SaveContest schedule(const char* title, Time start, Duration length, Scoring scoring,
                     std::initializer_list<std::pair<const char*, const char*>> problems) {
  SaveContest save;
  Schedule& schedule = *save.mutable_schedule();
  schedule.set_title(title);
  schedule.set_starts_at(to_millis(start));
  schedule.set_ends_at(to_millis(start + length));
  schedule.set_scoring(scoring);
  for (const auto& [id, problem_title] : problems) {
    schedule.add_problems(id);
    schedule.add_problem_titles(problem_title);
  }
  return save;
}

void add_bot(std::vector<Call>& calls, int number, Time start) {
  Register entry;
  entry.mutable_viewer()->set_user_id(fmt::format("bot-{}", number));
  entry.set_name(fmt::format("Bot {}", number));
  calls.push_back(to(kRunning, entry));

  Admit admit;
  Submit& submit = *admit.mutable_submit();
  submit.set_user_id(entry.viewer().user_id());
  submit.set_language("python");
  submit.set_competition_id(std::string{kRunning});
  // Each tries the problems in turn, and fails in its own rhythm.
  for (int tries = 1, solved = 0; tries <= 1 + number % 4 && solved < std::ssize(kSolutions);
       ++tries) {
    const bool is_right = (number + tries) % 3 != 0;
    admit.set_submission_id(fmt::format("demo-{}-{}", number, tries));
    submit.set_problem_id(kSolutions.at(solved).problem);
    submit.set_code(is_right ? kSolutions.at(solved).right : kWrong);
    submit.set_submitted_at(to_millis(start + tries * 4min + number * 77s));
    calls.push_back(to(kRunning, admit));
    solved += is_right ? 1 : 0;
  }
}

}  // namespace

std::vector<Call> demo_contests(Time now) {
  const Time start = std::chrono::floor<std::chrono::minutes>(now - 30min);
  std::vector<Call> calls{
      to(kRunning, schedule("The demo contest", start, Contest::kMaxDuration - 24h, ICPC,
                            {{"two-sum", "Two Sum"},
                             {"sum-of-pairs", "Sum of Pairs"},
                             {"balanced-brackets", "Balanced Brackets"},
                             {"count-islands", "Count the Islands"},
                             {"edit-distance", "Edit Distance"}})),
      to("sprint",
         schedule("A sprint", std::chrono::ceil<std::chrono::hours>(now + 24h), 90min, TIME,
                  {{"reverse-words", "Reverse the Words"},
                   {"grid-paths", "Paths Through a Grid"},
                   {"rotate-image", "Rotate an Image"}}))};
  for (int number = 1; number <= kBots; ++number) add_bot(calls, number, start);
  NewAnnouncement welcome;
  welcome.set_message("Register, solve a problem, and watch your row move.");
  calls.push_back(to(kRunning, welcome));
  return calls;
}

}  // namespace odeon::judge
