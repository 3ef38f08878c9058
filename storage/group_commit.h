// The node's one writer thread. All that is submitted during one fsync goes into the next.
//
// The queue has no bound of its own: whoever submits holds back its sources until their writes are
// durable, and so bounds it.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "storage/store.h"
#include "storage/writer.h"

namespace odeon::storage {

class GroupCommit : public Writer {
 public:
  // Both are called on the writer's thread.
  struct Listener {
    std::function<void(Ticket)> written;
    std::function<void(const std::string& cause)> failed;
  };

  GroupCommit(Store& store, Listener listener);
  // Writes what is still queued.
  ~GroupCommit() override;

  Ticket submit(Writes writes) override;

 private:
  void run();

  Store& store_;
  Listener listener_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Writes> queue_;
  Ticket last_;
  bool stopping_ = false;
  bool failed_ = false;

  std::thread thread_;
};

}  // namespace odeon::storage
