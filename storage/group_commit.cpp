#include "storage/group_commit.h"

#include <pthread.h>

#include "config/metrics.h"

namespace odeon::storage {
namespace {

const metrics::Counter kCommits{"odeon_commits_total", "Writes to the disk, each with one fsync"};
const metrics::Counter kCommitBytes{"odeon_commit_bytes_total", "The bytes in those writes"};
const metrics::Timing kCommitTime{"odeon_commit_seconds", "The time that each write took"};

}  // namespace

GroupCommit::GroupCommit(Store& store, Listener listener)
    : store_{store}, listener_{std::move(listener)}, thread_{[this] { run(); }} {}

GroupCommit::~GroupCommit() {
  {
    const std::lock_guard lock{mutex_};
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

Ticket GroupCommit::submit(Writes writes) {
  std::unique_lock lock{mutex_};
  if (!failed_) queue_.push_back(std::move(writes));
  const Ticket ticket = last_ = last_.next();
  lock.unlock();
  wake_.notify_one();
  return ticket;
}

void GroupCommit::run() {
  pthread_setname_np(pthread_self(), "odeon-writer");
  std::vector<Writes> group;
  while (true) {
    std::unique_lock lock{mutex_};
    wake_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
    if (queue_.empty()) return;
    group.swap(queue_);
    const Ticket ticket = last_;
    lock.unlock();

    const Instant began = instant_now();
    try {
      store_.write(group);
    } catch (const Error& error) {
      // The kernel may have dropped the pages of a failed fsync, so a retry would prove nothing.
      lock.lock();
      failed_ = true;
      queue_.clear();
      lock.unlock();
      listener_.failed(error.what());
      return;
    }
    listener_.written(ticket);
    kCommits.add();
    kCommitTime.observe(instant_now() - began);
    for (const Writes& writes : group) kCommitBytes.add(writes.size());
    group.clear();
  }
}

}  // namespace odeon::storage
