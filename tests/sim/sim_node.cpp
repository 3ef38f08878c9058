#include "tests/sim/sim_node.h"

#include "runtime/standalone.h"

namespace odeon::sim {

SimNode::SimNode(Schedule& schedule, const Kinds& kinds, runtime::Limits limits,
                 cluster::NodeInfo info)
    : schedule_{schedule}, kinds_{kinds}, limits_{limits}, info_{std::move(info)} {
  wipe(info_.disk());
}

void SimNode::wipe(uint64_t new_disk) {
  info_.set_disk(new_disk);
  info_.set_boot(0);
  machine_ = std::make_unique<test::Machine>(
      kinds_, schedule_.clock(), limits_, schedule_.below(SIZE_MAX),
      [this](Port /*port*/, const Delivery& delivery) { take(delivery); });
}

void SimNode::boot_alone() {
  machine_->boot([](const auto& world) { return std::make_unique<runtime::Standalone>(world); });
  start();
}

void SimNode::boot(const cluster::Tuning& tuning, std::unique_ptr<cluster::Outside> outside) {
  auto state = cluster::read_node_state(machine_->store()).value_or(cluster::NodeState{});
  info_.set_boot(info_.boot() + 1);
  state.set_disk(info_.disk());
  state.set_boot(info_.boot());
  storage::Writes writes;
  cluster::write_node_state(writes, state);
  machine_->store().write({&writes, 1});

  // Safety must not rest on nodes having the same idea of time.
  tuning_ = tuning;
  if (schedule_.chance(25)) tuning_.silence *= 4;
  outside_ = std::move(outside);
  machine_->boot([&](const runtime::World& world) {
    return std::make_unique<cluster::Member>(world, tuning_, info_, /*cluster=*/1, *outside_);
  });
  start();
}

void SimNode::start() {
  ++life_;
  paused_until_ = disk_hangs_until_ = {};
  has_failed_disk_ = flush_is_due_ = sync_is_due_ = false;
  jobs_due_ = 0;
  post({}, [this] { tick(); });
}

void SimNode::crash(size_t surviving_writes) {
  ++life_;
  machine_->crash(surviving_writes);
  unsent_ = {};
  for (const auto& [id, on_answer] : std::exchange(waiting_, {})) on_answer({outcome_unknown()});
}

void SimNode::fail_disk() {
  has_failed_disk_ = true;
  post({}, [this] { machine_->fail_disk(); });
}

void SimNode::post(Duration delay, std::function<void()> event) {
  schedule_.after(delay, [this, life = life_, event = std::move(event)]() mutable {
    if (life != life_ || !is_up()) return;
    if (schedule_.elapsed() < paused_until_) {
      return post(paused_until_ - schedule_.elapsed(), std::move(event));
    }
    const bool flush_was_due = flush_is_due_;
    event();
    if (flush_was_due || life != life_) return;
    flush_is_due_ = true;
    post(schedule_.up_to(1), [this] { flush(); });
  });
}

void SimNode::tick() {
  machine_->node().tick();
  post(runtime::Node::kTick + schedule_.up_to(3), [this] { tick(); });
}

void SimNode::flush() {
  flush_is_due_ = false;
  machine_->node().flush();
  for (; jobs_due_ < machine_->waiting_jobs(); ++jobs_due_) {
    post(schedule_.up_to(2), [this] {
      --jobs_due_;
      machine_->run_job(schedule_.below(machine_->waiting_jobs()));
    });
  }
  if (machine_->waiting_writes() == 0 || std::exchange(sync_is_due_, true)) return;
  const Duration hang = std::max(disk_hangs_until_ - schedule_.elapsed(), Duration{});
  post(hang + schedule_.up_to(schedule_.chance(10) ? 30 : 4),
       [this, count = machine_->waiting_writes()] {
         sync_is_due_ = false;
         machine_->sync(count);
       });
}

void SimNode::call(Call call, OnAnswer on_answer) {
  call.caller.id = ++last_call_;
  call.received_at = schedule_.clock().now();
  waiting_[last_call_] = std::move(on_answer);
  unsent_.calls.push_back(std::move(call));
  send_later();
}

void SimNode::watch(const EntityId& entity) {
  unsent_.watches.push_back({entity});
  send_later();
}

// A port's requests keep their order, over a pause too.
void SimNode::send_later() {
  post({}, [this] { machine_->node().take(std::exchange(unsent_, {})); });
}

void SimNode::take(const Delivery& delivery) {
  for (const auto& [id, answer] : delivery.answers) {
    const auto call = waiting_.extract(id);
    require(!call.empty(), "{} answered a call twice", name());
    call.mapped()(answer);
  }
  if (on_delivery) on_delivery(delivery);
}

}  // namespace odeon::sim
