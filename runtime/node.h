#pragma once

#include "runtime/job.h"
#include "storage/writer.h"

namespace odeon::runtime {

class Host;

// A node's logic, as its driver sees it: Standalone, or a member of a cluster. One thread at a time
// calls it, and it never waits for anything but a read of the store.
//
// Each event only changes state. The driver calls flush() once it has no more at hand, and that is
// when jobs, writes and answers go out, in batches that grow with the load.
class Node {
 public:
  static constexpr Duration kTick{20};

  virtual ~Node() = default;

  virtual void take(Requests requests) = 0;
  virtual void finish(Outcome outcome) = 0;
  virtual void written(storage::Ticket ticket) = 0;
  virtual void write_failed(const std::string& cause) = 0;
  virtual void tick() = 0;
  virtual void flush() = 0;

  // Whether a load balancer should send clients here.
  virtual bool ready() const = 0;
  virtual Host& host() = 0;
};

}  // namespace odeon::runtime
