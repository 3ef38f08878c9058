// A node's world with no threads, disk or clock. Nothing happens but when the test says so: a job
// runs, a write becomes durable, the power fails.
#pragma once

#include <deque>

#include "runtime/node.h"
#include "runtime/world.h"
#include "tests/support/memory_store.h"

namespace odeon::test {

class VirtualClock : public runtime::Clock {
 public:
  Time now() const override { return kStart + elapsed_; }
  Instant instant() const override { return Instant{std::chrono::hours{1} + elapsed_}; }
  void advance(Duration by) { elapsed_ += by; }

 private:
  static constexpr Time kStart = std::chrono::sys_days{std::chrono::year{2030} / 1 / 1};

  Duration elapsed_{};
};

class Machine : private runtime::Stage, private storage::Writer {
 public:
  using MakeNode = std::function<std::unique_ptr<runtime::Node>(const runtime::World&)>;
  using Receiver = std::function<void(Port, Delivery)>;

  Machine(const Kinds& kinds, const runtime::Clock& clock, runtime::Limits limits, uint64_t seed,
          Receiver receiver);

  void boot(const MakeNode& make_node);
  // Loses the node and its jobs, and of the writes that wait for the disk, all but the first few.
  void crash(size_t surviving_writes = 0);
  bool is_up() const { return node_ != nullptr; }
  runtime::Node& node() { return *node_; }

  size_t waiting_jobs() const { return jobs_.size(); }
  void run_job(size_t which = 0);

  size_t waiting_writes() const { return writes_.size(); }
  // One fsync, for the first `count` that wait.
  void sync(size_t count = SIZE_MAX);
  void fail_disk();

  MemoryStore& store() { return store_; }

 private:
  class QueuedActor;

  std::unique_ptr<runtime::Actor> spawn(std::unique_ptr<runtime::Activation> activation) override;
  void deliver(Port port, Delivery delivery) override { receiver_(port, std::move(delivery)); }
  storage::Ticket submit(storage::Writes writes) override;
  void persist(size_t count);

  MemoryStore store_;
  runtime::World world_;
  Receiver receiver_;
  std::unique_ptr<runtime::Node> node_;
  std::deque<std::pair<std::shared_ptr<runtime::Activation>, Job>> jobs_;
  std::vector<storage::Writes> writes_;
  storage::Ticket submitted_;
  bool disk_failed_ = false;
};

}  // namespace odeon::test
