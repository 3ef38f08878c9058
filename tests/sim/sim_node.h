// One simulated machine, which runs the real Member or Standalone. Its jobs, fsyncs and flushes
// come after random delays and in random orders.
#pragma once

#include "cluster/member.h"
#include "tests/sim/schedule.h"

namespace odeon::sim {

class SimNode {
 public:
  using OnAnswer = std::function<void(const Answer&)>;

  SimNode(Schedule& schedule, const Kinds& kinds, runtime::Limits limits, cluster::NodeInfo info);

  void boot_alone();
  void boot(const cluster::Tuning& tuning, std::unique_ptr<cluster::Outside> outside);
  // Calls that have no answer get "outcome unknown", as their clients would conclude.
  void crash(size_t surviving_writes);
  // Puts in an empty disk. The node must be down.
  void wipe(uint64_t new_disk);
  void pause(Duration time) { paused_until_ = schedule_.elapsed() + time; }
  void hang_disk(Duration time) { disk_hangs_until_ = schedule_.elapsed() + time; }
  void fail_disk();

  // Runs `event` on the node after `delay`, or once it is no longer paused; never, if it is down by
  // then or has restarted.
  void post(Duration delay, std::function<void()> event);
  void call(Call call, OnAnswer on_answer);
  void watch(const EntityId& entity);

  bool is_up() const { return machine_->is_up(); }
  bool has_failed_disk() const { return has_failed_disk_; }
  size_t unanswered_calls() const { return waiting_.size(); }
  cluster::Member& member() { return dynamic_cast<cluster::Member&>(machine_->node()); }
  test::Machine& machine() { return *machine_; }
  const cluster::NodeInfo& info() const { return info_; }
  const std::string& name() const { return info_.name(); }

  // Gets the events and interruptions that reach the node's port.
  std::function<void(const Delivery&)> on_delivery;

 private:
  void start();
  void tick();
  void flush();
  void send_later();
  void take(const Delivery& delivery);

  Schedule& schedule_;
  const Kinds& kinds_;
  runtime::Limits limits_;
  cluster::NodeInfo info_;
  cluster::Tuning tuning_;
  std::unique_ptr<cluster::Outside> outside_;
  std::unique_ptr<test::Machine> machine_;

  uint64_t life_ = 0;  // Counts boots and crashes.
  Duration paused_until_{};
  Duration disk_hangs_until_{};
  bool has_failed_disk_ = false;
  bool flush_is_due_ = false;
  bool sync_is_due_ = false;
  size_t jobs_due_ = 0;
  Requests unsent_;
  uint64_t last_call_ = 0;
  std::map<uint64_t, OnAnswer> waiting_;
};

}  // namespace odeon::sim
