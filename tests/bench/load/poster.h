// The posting side. Where the server acknowledges posts, each must be answered once, with the
// comment that it should have made.
#pragma once

#include <vector>

#include "load/client.h"
#include "load/latency.h"
#include "load/protocol.h"

namespace odeon::load {

// The posts of all posters, and how long their replies took.
class Ledger {
 public:
  // Adds the next post, whose latency counts from `since`.
  void add(Time since) { since_.push_back(since); }

  // Throws `Failure` unless the post is waiting for its reply.
  void acknowledge(uint64_t number, Time now);

  void forget_latencies() { replies_.forget_values(); }

  uint64_t posted() const { return since_.size(); }
  const Latencies& replies() const { return replies_; }

 private:
  std::vector<Time> since_;
  Latencies replies_{Seconds(1)};
};

class Poster : public Client {
 public:
  Poster(const Protocol& protocol, const Schedule& schedule, Ledger& ledger)
      : protocol_(protocol), schedule_(schedule), ledger_(ledger) {}

  size_t consume(std::string_view bytes, Time now, std::string& output) override;
  bool greeted() const override { return greeted_; }

 private:
  const Protocol& protocol_;
  const Schedule& schedule_;
  Ledger& ledger_;
  bool greeted_ = false;
};

}  // namespace odeon::load
