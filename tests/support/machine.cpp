#include "tests/support/machine.h"

namespace odeon::test {

class Machine::QueuedActor : public runtime::Actor {
 public:
  QueuedActor(Machine& machine, std::unique_ptr<runtime::Activation> activation)
      : machine_{machine}, activation_{std::move(activation)} {}

  void run(Job job) override { machine_.jobs_.emplace_back(activation_, std::move(job)); }

 private:
  Machine& machine_;
  std::shared_ptr<runtime::Activation> activation_;
};

Machine::Machine(const Kinds& kinds, const runtime::Clock& clock, runtime::Limits limits,
                 uint64_t seed, Receiver receiver)
    : world_{kinds, clock, store_, *this, *this, seed, limits}, receiver_{std::move(receiver)} {}

void Machine::boot(const MakeNode& make_node) {
  ++world_.seed;
  node_ = make_node(world_);
}

void Machine::crash(size_t surviving_writes) {
  node_.reset();
  jobs_.clear();
  persist(surviving_writes);
  writes_.clear();
  submitted_ = {};
  disk_failed_ = false;
}

void Machine::run_job(size_t which) {
  auto [activation, job] = std::move(jobs_.at(which));
  jobs_.erase(jobs_.begin() + static_cast<ptrdiff_t>(which));
  node_->finish(activation->run(std::move(job)));
}

void Machine::sync(size_t count) {
  if (writes_.empty()) return;
  persist(count);
  node_->written({submitted_.value - writes_.size()});
}

void Machine::fail_disk() {
  disk_failed_ = true;
  writes_.clear();
  node_->write_failed("the test failed the disk");
}

void Machine::persist(size_t count) {
  count = std::min(count, writes_.size());
  store_.write(std::span{writes_}.first(count));
  writes_.erase(writes_.begin(), writes_.begin() + static_cast<ptrdiff_t>(count));
}

std::unique_ptr<runtime::Actor> Machine::spawn(std::unique_ptr<runtime::Activation> activation) {
  return std::make_unique<QueuedActor>(*this, std::move(activation));
}

storage::Ticket Machine::submit(storage::Writes writes) {
  if (!disk_failed_) writes_.push_back(std::move(writes));
  return submitted_ = submitted_.next();
}

}  // namespace odeon::test
