#include "actors/judge/judge.h"

#include "actors/judge/contests/archive.h"
#include "actors/judge/contests/calendar.h"
#include "actors/judge/contests/clerk.h"
#include "actors/judge/contests/contest.h"
#include "actors/judge/contests/demo.h"
#include "actors/judge/contests/routes.h"
#include "actors/judge/grading/examination.h"
#include "actors/judge/packages/commands.h"
#include "actors/judge/problems/catalog.h"
#include "actors/judge/problems/demo.h"
#include "actors/judge/problems/problem.h"
#include "actors/judge/problems/routes.h"
#include "actors/judge/submissions/author.h"
#include "actors/judge/submissions/queue.h"
#include "actors/judge/submissions/queue_metrics.h"
#include "actors/judge/submissions/routes.h"
#include "actors/judge/submissions/submission.h"
#include "actors/judge/submissions/workers.h"
#include "config/metrics.h"

namespace odeon::judge {
namespace {

class Judge : public Service {
 public:
  std::string_view name() const override { return "judge"; }

  std::vector<Command> commands() override {
    std::vector<Command> all = judge::commands(options_.grading);
    all.push_back(export_command(options_.grading));
    return all;
  }

  void bind(config::Settings& settings) override {
    settings.count("judge.workers", options_.count, {1, 1024});
    settings.count("judge.queue", queue_capacity_, {1, 1'000'000});
    settings.size("judge.cache", options_.cache_bytes, {});
    settings.duration("judge.compile_time", options_.grading.compile_time);
    settings.text("judge.languages", options_.grading.languages_file);
    settings.text("judge.toolkits", options_.grading.toolkits);
  }

  void declare(Kinds& kinds) override {
    kinds.add<Chunk>();
    kinds.add<Problem>();
    kinds.add<Catalog>();
    kinds.add<Submission>();
    kinds.add<Author>();
    kinds.add<Contest>();
    kinds.add<Calendar>();
    kinds.add<Queue>(queue_capacity_);
  }

  void declare(Api& api) override {
    declare_problem_routes(api, languages());
    declare_submission_routes(api, languages(), intake_);
    declare_contest_routes(api);
    declare_board_routes(api);
    declare_jury_routes(api);
    api.page("contests");
    // Monaco writes its own styles, some of which draw with data: images.
    api.page("problems", "style-src 'self' 'unsafe-inline'; img-src 'self' data:");
  }

  void start(Backstage& backstage) override {
    if (backstage.has_role("judge")) workers_.emplace(backstage, languages(), options_);
    if (backstage.has_role("edge")) clerk_.emplace(backstage, intake_);
    sampler_.emplace([&backstage] { sample_queue(backstage); });
  }

  std::vector<Call> demo_data() const override {
    std::vector<Call> calls = demo_problems(Languages{options_.grading.languages_file});
    std::ranges::move(demo_contests(time_now()), std::back_inserter(calls));
    return calls;
  }

  void stop() override {
    sampler_.reset();
    clerk_.reset();
    if (workers_) workers_->stop();
  }

  std::vector<Finding> examine(const Site& site) override {
    if (!site.has_role("judge")) return {};
    return examine_machine(options_.grading, site.data_directory);
  }

 private:
  // A node that is no edge declares no routes, and may still judge.
  const Languages& languages() {
    if (!languages_) languages_.emplace(options_.grading.languages_file);
    return *languages_;
  }

  WorkerOptions options_;
  size_t queue_capacity_ = 100'000;
  std::optional<Languages> languages_;
  std::optional<Workers> workers_;
  Intake intake_;
  std::optional<Clerk> clerk_;
  std::optional<metrics::Sampler> sampler_;
};

}  // namespace

std::unique_ptr<Service> make_service() { return std::make_unique<Judge>(); }

}  // namespace odeon::judge
