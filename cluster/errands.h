// Calls for a desk of one certain node, where all others are for an entity wherever it is. They are
// how an operator's command reaches every node. None is ever sent twice.
#pragma once

#include "cluster/peers.h"

namespace odeon::cluster {

class Errands {
 public:
  using Done = std::function<void(Answer)>;

  explicit Errands(Peers& peers) : peers_{peers} {}

  void send(DiskId to, const Call& call, Done done);
  void take(const Peer& from, Frame& frame);
  void on_reset(DiskId disk);

  // Those that other nodes have sent. Each should get an answer().
  std::vector<Call> take_arrived() { return std::exchange(arrived_, {}); }
  void answer(Caller caller, Answer answer);

 private:
  struct Sent {
    DiskId to;
    Done done;
  };

  Peers& peers_;
  uint64_t last_ticket_ = 0;
  std::map<uint64_t, Sent> sent_;
  std::vector<Call> arrived_;
};

}  // namespace odeon::cluster
