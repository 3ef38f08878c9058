#pragma once

#include <deque>
#include <utility>

#include "config/units.h"
#include "storage/writer.h"

namespace odeon::cluster {

// Gathers a member's writes, over all shards, into one atomic submission for each flush.
class Disk {
 public:
  explicit Disk(storage::Writer& writer) : writer_{writer} {}

  storage::Writes& writes() { return writes_; }
  // Once this ticket is written, so is all that has been added until now.
  storage::Ticket ticket() const { return writes_.empty() ? submitted_ : submitted_.next(); }
  bool is_durable(storage::Ticket ticket) const { return ticket <= written_; }

  void flush(Instant now) {
    if (writes_.empty()) return;
    submitted_ = writer_.submit(std::exchange(writes_, {}));
    if (!failed_) submitted_at_.push_back(now);
  }

  void written(storage::Ticket ticket) {
    for (; written_ < ticket; written_ = written_.next()) submitted_at_.pop_front();
  }

  void fail() { failed_ = true; }
  bool has_failed() const { return failed_; }
  bool is_stuck_since(Instant instant) const {
    return !submitted_at_.empty() && submitted_at_.front() < instant;
  }

 private:
  storage::Writer& writer_;
  storage::Writes writes_;
  storage::Ticket submitted_;
  storage::Ticket written_;
  std::deque<Instant> submitted_at_;
  bool failed_ = false;
};

}  // namespace odeon::cluster
