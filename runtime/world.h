// All that a node's logic needs from outside. A server fills it with threads, CAF and RocksDB. A
// test fills it with queues and a virtual clock, and so decides the order of everything.
#pragma once

#include <memory>

#include "runtime/activation.h"
#include "storage/writer.h"

namespace odeon::runtime {

class Clock {
 public:
  virtual ~Clock() = default;

  virtual Time now() const = 0;
  virtual Instant instant() const = 0;
};

// Where one activation runs. The outcome of each job goes to Node::finish, later, even if the actor
// has been destroyed in the meantime.
class Actor {
 public:
  virtual ~Actor() = default;

  virtual void run(Job job) = 0;
};

class Stage {
 public:
  virtual ~Stage() = default;

  virtual std::unique_ptr<Actor> spawn(std::unique_ptr<Activation> activation) = 0;
  virtual void deliver(Port port, Delivery delivery) = 0;
};

struct Limits {
  size_t entity_bytes = 256 * kMiB;  // For all active entities.
  Duration idle_time = std::chrono::minutes{5};
  size_t calls_per_entity = 8192;
  size_t calls = 65536;  // Taken and not yet answered. These two bound the commit queue too.
  size_t call_bytes = 256 * kMiB;
  size_t timers_per_tick = 400;
};

struct World {
  const Kinds& kinds;
  const Clock& clock;
  const storage::Store& store;
  storage::Writer& writer;
  Stage& stage;
  uint64_t seed = 0;
  Limits limits;
};

}  // namespace odeon::runtime
