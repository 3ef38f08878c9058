// A shard's output gate. Nothing that a turn produced leaves the node but through it.
//
// Output waits until the entry that it depends on is committed. If it added nothing to the log, it
// also waits for a round that confirms that this node still owns the shard.
#pragma once

#include <deque>

#include "runtime/cluster.h"

namespace odeon::runtime {

struct Output {
  Index entry;
  Round round;
  std::vector<Reply> replies;
  Publication publication;
  std::vector<Receipt> receipts;
};

class Gate {
 public:
  using Exit = std::function<void(Output)>;

  Gate(Index committed, Exit exit) : committed_{committed}, exit_{std::move(exit)} {}

  // Output that waits leaves in the order in which it came.
  void pass(Output output) {
    const bool overtakes_events = !output.publication.events.empty() && !waiting_.empty();
    if (is_safe(output) && !overtakes_events) return exit_(std::move(output));
    waiting_.push_back(std::move(output));
  }

  void committed(Index index) {
    committed_ = index;
    release();
  }

  void confirmed(Round round) {
    confirmed_ = round;
    release();
  }

  Round confirmed() const { return confirmed_; }

  // Gives up all that waits. It may or may not be committed in the end.
  std::deque<Output> abandon() { return std::move(waiting_); }

 private:
  bool is_safe(const Output& output) const {
    return output.entry <= committed_ && output.round <= confirmed_;
  }

  void release() {
    for (; !waiting_.empty() && is_safe(waiting_.front()); waiting_.pop_front()) {
      exit_(std::move(waiting_.front()));
    }
  }

  Index committed_;
  Round confirmed_;
  Exit exit_;
  std::deque<Output> waiting_;
};

}  // namespace odeon::runtime
