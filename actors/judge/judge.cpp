#include "actors/judge/judge.h"

#include "actors/judge/grading/examination.h"
#include "actors/judge/packages/commands.h"
#include "actors/judge/problems/catalog.h"
#include "actors/judge/problems/demo.h"
#include "actors/judge/problems/problem.h"
#include "actors/judge/problems/routes.h"
#include "actors/judge/submissions/author.h"
#include "actors/judge/submissions/queue.h"
#include "actors/judge/submissions/referee.h"
#include "actors/judge/submissions/routes.h"
#include "actors/judge/submissions/submission.h"
#include "actors/judge/submissions/workers.h"

namespace odeon::judge {
namespace {

class Judge : public Service {
 public:
  std::string_view name() const override { return "judge"; }

  std::vector<Command> commands() override { return judge::commands(options_.grading); }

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
    kinds.add<Referee>();
    kinds.add<Queue>(queue_capacity_);
  }

  void declare(Api& api) override {
    languages_.emplace(options_.grading.languages_file);
    declare_problem_routes(api, *languages_);
    declare_submission_routes(api, *languages_);
    // Monaco writes its own styles, some of which draw with data: images.
    api.page("problems", "style-src 'self' 'unsafe-inline'; img-src 'self' data:");
  }

  void start(Backstage& backstage) override {
    if (backstage.has_role("judge")) workers_.emplace(backstage, languages_.value(), options_);
  }

  std::vector<Call> demo_data() const override { return demo_problems(languages_.value()); }

  void stop() override {
    if (workers_) workers_->stop();
  }

  std::vector<Finding> examine(const Site& site) override {
    if (!site.has_role("judge")) return {};
    return examine_machine(options_.grading, site.data_directory);
  }

 private:
  WorkerOptions options_;
  size_t queue_capacity_ = 100'000;
  std::optional<Languages> languages_;
  std::optional<Workers> workers_;
};

}  // namespace

std::unique_ptr<Service> make_service() { return std::make_unique<Judge>(); }

}  // namespace odeon::judge
