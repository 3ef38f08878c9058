#pragma once

#include "storage/writes.h"

namespace odeon::storage {

// Counts submissions from 1. They become durable in that order.
using Ticket = Number<struct TicketMeaning>;

// Takes writes without waiting for the disk. Whoever made the writer is told the last ticket that
// is durable, or that the disk has failed. After a failure nothing more is written.
class Writer {
 public:
  virtual ~Writer() = default;

  // `writes` is applied atomically.
  virtual Ticket submit(Writes writes) = 0;
};

}  // namespace odeon::storage
