// The threads of one node that take jobs from the queue and judge them.
//
// If sandboxes fail their self-test there are none, and the node tells the queue and its log why.
#pragma once

#include <condition_variable>
#include <set>
#include <thread>

#include "actors/judge/grading/options.h"
#include "actors/judge/grading/toolkits.h"
#include "actors/judge/submissions/courier.h"
#include "actors/judge/submissions/queue.pb.h"

namespace odeon::judge {

class Grader;

struct WorkerOptions {
  size_t count = std::max(1U, std::thread::hardware_concurrency());
  size_t cache_bytes = 256 * kMiB;
  GradingOptions grading;
};

class Workers {
 public:
  // It must outlive the runtime's threads.
  Workers(Backstage& backstage, const Languages& languages, WorkerOptions options);

  // Ends the sandboxes, and gives their jobs back.
  void stop();

 private:
  void open_jail(const Backstage& backstage);
  void prepare_toolkits();
  void keep_in_touch();
  Heartbeat heartbeat();
  void work();
  // False if the queue had no job.
  bool work_once(Grader& grader);
  void stir();

  const Languages& languages_;
  WorkerOptions options_;
  Courier courier_;
  std::unique_ptr<Jail> jail_;
  std::optional<Toolkits> toolkits_;
  const std::string name_;
  const uint64_t incarnation_;

  std::mutex mutex_;
  std::condition_variable may_have_work_;
  std::condition_variable has_news_;
  JudgeNode node_;
  std::multiset<std::string> holding_;
  bool is_known_ = false;  // To the queue, in this incarnation.
  bool is_stirred_ = false;
  bool is_stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace odeon::judge
