#include "actors/judge/contests/clerk.h"

#include "actors/judge/contests/calendar.h"
#include "actors/judge/contests/contest.h"
#include "config/periodic.h"

namespace odeon::judge {

Clerk::Clerk(Backstage& backstage, const Intake& intake)
    : backstage_{backstage},
      intake_{intake},
      thread_{
          every(kPeriod, "odeon-clerk", [this](const std::stop_token& /*stop*/) { report(); })} {}

// What is refused is simply said again in the next round.
void Clerk::report() {
  const Call list = Call::to({Calendar::kKind, Calendar::kId}, ListUnclosed{}, Mode::kReadOrStale);
  const auto unclosed = backstage_.call(list).get().body.map(decode<CompetitionPage>);
  if (!unclosed || unclosed->items().empty()) return;

  NodeCleared cleared;
  cleared.set_node(backstage_.node_name());
  for (const std::string& node : backstage_.nodes_with_role("edge")) cleared.add_all_nodes(node);
  // A node that has just started may not know the others yet.
  if (std::ranges::count(cleared.all_nodes(), cleared.node()) == 0) return;

  std::vector<std::future<Answer>> answers;
  for (const CompetitionSummary& contest : unclosed->items()) {
    if (!intake_.is_clear_before(from_millis(contest.ends_at()))) continue;
    cleared.set_ends_at(contest.ends_at());
    answers.push_back(
        backstage_.call(Call::to({Contest::kKind, contest.id()}, cleared, Mode::kWrite)));
  }
  for (const auto& answer : answers) answer.wait();
}

}  // namespace odeon::judge
