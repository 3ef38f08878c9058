// Submissions and workers on every node. Each submission that was taken ends with one verdict,
// which is the first that anyone saw.

#include "actors/judge/submissions/author.h"
#include "actors/judge/submissions/queue.h"
#include "actors/judge/submissions/submission.h"
#include "tests/sim/workload.h"

namespace odeon::sim {
namespace {

using namespace judge;
using judge::Job;  // Not the runtime's.

constexpr std::string_view kUser = "user";
constexpr std::string_view kLanguage = "python";

Call to_queue(const Message& command) {
  return Call::to({Queue::kKind, Queue::kId}, command, Mode::kWrite);
}

Call heartbeat(const std::string& node, uint64_t incarnation, bool is_leaving = false) {
  Heartbeat beat;
  beat.mutable_node()->set_name(node);
  beat.mutable_node()->add_languages(std::string{kLanguage});
  beat.set_incarnation(incarnation);
  beat.set_is_leaving(is_leaving);
  return to_queue(beat);
}

Call pull(const std::string& node) {
  Pull command;
  command.set_node(node);
  return to_queue(command);
}

// Each attempt reports another verdict, so that a second one taking effect would show.
Call finish(const Job& job) {
  Finish command;
  command.set_round(job.round());
  command.mutable_report()->set_verdict(static_cast<Verdict>(job.attempts()));
  return Call::to({Submission::kKind, job.submission_id()}, command, Mode::kWrite);
}

Call get(const std::string& id) {
  return Call::to({Submission::kKind, id}, GetSubmission{}, Mode::kRead);
}

class Judging : public Workload {
 public:
  void declare(Kinds& kinds) override {
    kinds.add<Queue>(SIZE_MAX);
    kinds.add<Submission>();
    kinds.add<Author>();
  }

  void step(SimCluster& cluster, SimNode& node) override {
    Schedule& schedule = cluster.schedule();
    if (schedule.chance(30)) return submit(node);
    workers_.insert(node.name());
    if (schedule.chance(20)) {
      return node.call(heartbeat(node.name(), schedule.below(2)), [](const Answer& /*answer*/) {});
    }
    node.call(pull(node.name()),
              [this, &node, delay = Duration{schedule.below(50)}](const Answer& answer) {
                const Job job = answer.body ? decode<Pulled>(*answer.body).job() : Job{};
                if (job.round() > 0) node.post(delay, [this, &node, job] { report(node, job); });
              });
  }

  void check(SimCluster& cluster) override {
    workers_.insert("last");
    for (const std::string& worker : workers_) call_and_wait(cluster, heartbeat(worker, 0, true));
    for (Job job; (job = decode<Pulled>(call_and_wait(cluster, pull("last"))).job()).round() > 0;) {
      call_and_wait(cluster, finish(job));
    }
    for (const std::string& id : taken_) {
      const Check check = decode<SubmissionDetails>(call_and_wait(cluster, get(id))).check();
      require(check.has_verdict(), "submission {} has no verdict", id);
      see(check);
    }
  }

 private:
  void submit(SimNode& node) {
    Submit command;
    command.set_user_id(std::string{kUser});
    command.set_language(std::string{kLanguage});
    const std::string id = std::to_string(++count_);
    node.call(Call::to({Submission::kKind, id}, command, Mode::kWriteOrPend),
              [this, id](const Answer& answer) {
                if (answer.body && !answer.pending) taken_.push_back(id);
              });
  }

  void report(SimNode& node, const Job& job) {
    node.call(finish(job), [](const Answer& /*answer*/) {});
    node.call(get(job.submission_id()), [this](const Answer& answer) {
      if (answer.body) see(decode<SubmissionDetails>(*answer.body).check());
    });
  }

  void see(const Check& check) {
    if (!check.has_verdict()) return;
    const Verdict first = verdicts_.try_emplace(check.id(), check.verdict()).first->second;
    require(first == check.verdict(), "submission {} has had two verdicts", check.id());
  }

  size_t count_ = 0;
  std::vector<std::string> taken_;
  std::set<std::string> workers_;
  std::map<std::string, Verdict> verdicts_;
};

const Registration<Judging> kRegistration{"judge"};

}  // namespace
}  // namespace odeon::sim
