#include "actors/judge/submissions/queue_metrics.h"

#include "actors/judge/submissions/queue.h"
#include "config/metrics.h"

namespace odeon::judge {

void sample_queue(Backstage& backstage) {
  const Answer answer =
      backstage.call(Call::to({Queue::kKind, Queue::kId}, GetQueue{}, Mode::kReadOrStale)).get();
  if (!answer.body) return;
  const auto queue = decode<QueueStatus>(*answer.body);
  size_t workers = 0;
  for (const JudgeNode& node : queue.nodes()) workers += node.workers();

  using metrics::Gauge;
  Gauge{"odeon_judge_waiting", "Submissions in the queue"}.set(queue.waiting());
  Gauge{"odeon_judge_running", "Submissions that are being judged"}.set(queue.running());
  Gauge{"odeon_judge_workers", "Workers on all nodes"}.set(workers);
  Gauge{"odeon_judge_oldest_wait_seconds", "How long the first in the queue has waited"}.set(
      queue.oldest_wait_seconds());
}

}  // namespace odeon::judge
