// Submissions to a contest from every node, some of them left pending, and a clerk on each node.
// The contest must not close while any node still holds one.

#include "actors/judge/contests/calendar.h"
#include "actors/judge/contests/contest.h"
#include "actors/judge/problems/problem.h"
#include "actors/judge/submissions/submission.h"
#include "tests/sim/workload.h"

namespace odeon::sim {
namespace {

using namespace judge;

constexpr const char* kUser = "user";
constexpr const char* kProblem = "problem";

// Rejects every solution at once.
class Rejecter : public Entity<Nothing> {
 public:
  static constexpr std::string_view kKind = Submission::kKind;
  using Commands = CommandList<Submit, TurnAway>;

  void on(Turn& /*turn*/, const TurnAway& /*away*/) {}

  void on(Turn& turn, const Submit& /*submit*/) {
    Judged judged;
    judged.mutable_check()->set_id(std::string{turn.id()});
    judged.mutable_check()->set_verdict(WRONG_ANSWER);
    judged.set_round(1);
    turn.send<Contest>("cup", judged);
  }
};

Call to_contest(const Message& command, Mode mode = Mode::kWrite) {
  return Call::to({Contest::kKind, "cup"}, command, mode);
}

class Competing : public Workload {
 public:
  void declare(Kinds& kinds) override {
    kinds.add<Contest>();
    kinds.add<Calendar>();
    kinds.add<Problem>();
    kinds.add<Rejecter>();
  }

  void step(SimCluster& cluster, SimNode& node) override {
    const int64_t now = to_millis(cluster.schedule().clock().now());
    if (ends_at_ == 0) {
      starts_at_ = now;
      ends_at_ = now + 600 + cluster.schedule().up_to(1500).count();
    }
    if (!is_open_) return open(node);
    if (now < ends_at_) return submit(node, now);
    node.call(clearance(cluster, node), [](const Answer& /*answer*/) {});
  }

  void check(SimCluster& cluster) override {
    if (!is_open_) return;
    for (SimNode& node : cluster.nodes()) call_and_wait(cluster, clearance(cluster, node));
    const auto contest = decode<Competition>(call_and_wait(cluster, to_contest(GetContest{})));
    require(contest.final(), "the standings are not final");
    ListTries list;
    list.mutable_page()->set_page_size(UINT32_MAX);
    const auto tries = decode<ContestSubmissionPage>(call_and_wait(cluster, to_contest(list)));
    for (const ContestSubmission& one : tries.items()) {
      require(one.has_verdict(), "submission {} has no verdict", one.id());
      taken_.erase(one.id());
    }
    for (const auto& [id, receipt] : taken_) {
      const bool was_lost_with_its_disk =
          receipt.is_pending && receipt.node->info().disk() != receipt.disk;
      require(was_lost_with_its_disk, "submission {} was lost", id);
    }
    ReadBoard read;
    read.set_limit(1);
    read.set_with_cells(true);
    const auto page = decode<BoardPage>(call_and_wait(cluster, to_contest(read)));
    const uint32_t rejected = page.board().items(0).cells(0).rejected();
    require(std::cmp_equal(rejected, tries.items_size()), "{} tries count as {}",
            tries.items_size(), rejected);
  }

 private:
  struct Receipt {
    const SimNode* node;
    uint64_t disk;
    bool is_pending;
  };

  void open(SimNode& node) {
    SaveContest save;
    save.mutable_schedule()->set_starts_at(starts_at_);
    save.mutable_schedule()->set_ends_at(ends_at_);
    save.mutable_schedule()->add_problems(kProblem);
    save.mutable_schedule()->add_problem_titles(kProblem);
    Register entry;
    entry.mutable_viewer()->set_user_id(kUser);
    node.call(to_contest(save), [](const Answer& /*answer*/) {});
    node.call(to_contest(entry),
              [this](const Answer& answer) { is_open_ |= answer.body.has_value(); });
  }

  void submit(SimNode& node, int64_t now) {
    Admit admit;
    admit.set_submission_id(std::to_string(++count_));
    admit.mutable_submit()->set_user_id(kUser);
    admit.mutable_submit()->set_problem_id(kProblem);
    admit.mutable_submit()->set_submitted_at(now);
    node.call(
        to_contest(admit, Mode::kWriteOrPend),
        [this, &node, id = admit.submission_id(), disk = node.info().disk()](const Answer& answer) {
          if (answer.body) taken_[id] = {&node, disk, answer.pending};
          require(answer.body || answer.body.error().status() != CONFLICT,
                  "submission {} came too late", id);
        });
  }

  Call clearance(SimCluster& cluster, const SimNode& node) const {
    NodeCleared cleared;
    cleared.set_node(node.name());
    cleared.set_ends_at(ends_at_);
    for (const SimNode& one : cluster.nodes()) cleared.add_all_nodes(one.name());
    return to_contest(cleared);
  }

  int64_t starts_at_ = 0;
  int64_t ends_at_ = 0;
  bool is_open_ = false;
  size_t count_ = 0;
  std::map<std::string, Receipt> taken_;
};

const sim::Registration<Competing> kRegistration{"contest"};

}  // namespace
}  // namespace odeon::sim
