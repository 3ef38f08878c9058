// How a route waits without polling, as for GET /check/{id}?wait=5.
#pragma once

#include <functional>

#include "config/units.h"
#include "runtime/entity_id.h"

namespace odeon {

// The first event after the seq `after` on one stream of one entity.
struct NextEvent {
  EntityId entity;
  std::string stream;
  uint64_t after = 0;
};

class Lookout {
 public:
  // `wake` runs once, later, on this thread: when the event has come, or at `deadline`. It runs
  // early if the event may have been missed, so the caller must read what it was waiting for.
  // `may_wait_again` is false once the node is stopping.
  virtual void wait(std::optional<NextEvent> event, Instant deadline,
                    std::function<void(bool may_wait_again)> wake) = 0;

 protected:
  ~Lookout() = default;
};

}  // namespace odeon
