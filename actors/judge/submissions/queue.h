// The jobs that wait for a worker or are leased to one, and the nodes that have workers.
//
// A job leaves only when its submission says that it has a verdict. If its lease runs out, or its
// node starts again, it waits again in its old place; after kMaxAttempts it is a judge error.
// Contest jobs go first, but practice gets one in every kContestShare + 1.
#pragma once

#include <array>

#include "actors/judge/submissions/lane.h"
#include "runtime/entity.h"

namespace odeon::judge {

constexpr std::string_view kQueueStream = "judge-queue";

class Queue : public Entity<QueueState> {
 public:
  static constexpr std::string_view kKind = "judge-queue";
  static constexpr std::string_view kId = "main";
  static constexpr Duration kLease = std::chrono::seconds{8};
  // A node that has been silent this long is dropped when another is heard.
  static constexpr Duration kMemberLife = std::chrono::minutes{2};
  static constexpr uint32_t kMaxAttempts = 5;
  static constexpr uint32_t kContestShare = 4;
  // The second half of the queue is kept for users with fewer jobs waiting than this.
  static constexpr size_t kModestShare = 10;

  using Commands =
      CommandList<CheckRoom, Job, Heartbeat, Pull, Abandon, Settled, ExpireLeases, GetQueue>;

  explicit Queue(size_t capacity) : capacity_{capacity} {}

  void activate(Turn& turn) override;
  size_t derived_bytes() const override;

  // A job that has been accepted is never refused, so the capacity is checked beforehand.
  Result<Room> on(Turn& turn, const CheckRoom& request);
  void on(Turn& turn, const Job& job);
  void on(Turn& turn, const Heartbeat& beat);
  Result<Pulled> on(Turn& turn, const Pull& pull);
  void on(Turn& turn, const Abandon& abandon);
  void on(Turn& turn, const Settled& settled);
  void on(Turn& turn, const ExpireLeases& timer);
  Result<QueueStatus> on(Turn& turn, const GetQueue& request);

 private:
  Lane& lane_of(const Job& job) { return job.is_for_contest() ? contest_ : practice_; }
  const Job* next_for(const JudgeNode& node);
  QueueState::Member* member(const std::string& name);
  void add(Job job);
  void store(Turn& turn, Job job);
  // Takes it out of memory, but not out of its row.
  Job take(const std::string& submission_id);
  void release(Turn& turn, const std::string& submission_id, bool counts_as_attempt);
  std::vector<std::string> leased(const std::function<bool(const Job&)>& wanted) const;

  size_t capacity_;
  std::unordered_map<std::string, Job> jobs_;
  Lane contest_;
  Lane practice_;
  std::multiset<int64_t> waiting_since_;
  std::set<std::string> leased_;
};

}  // namespace odeon::judge
