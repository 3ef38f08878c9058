// A node with no cluster. It owns every shard and is each one's only replica, so an entry is
// committed and applied by one synced write, and no read needs confirming.
//
// A write waits a moment for the turns of the letters in it. If they join it, as nearly all do, the
// letters never reach the disk, and one fsync covers the whole exchange.
#pragma once

#include <deque>

#include "runtime/deliveries.h"
#include "runtime/host.h"
#include "runtime/node.h"

namespace odeon::runtime {

class Standalone : public Node, private Cluster {
 public:
  static constexpr Duration kMaxWaitForLetters{1};

  explicit Standalone(const World& world);

  void take(Requests requests) override;
  void finish(Outcome outcome) override { host_.finish(std::move(outcome)); }
  void written(storage::Ticket ticket) override;
  void write_failed(const std::string& cause) override;
  void tick() override;
  void flush() override;
  bool ready() const override { return !failed_; }
  Host& host() override { return host_; }

 private:
  // The last entry of each shard in one submission to the writer.
  struct Submission {
    storage::Ticket ticket;
    std::array<Index, kShards> entries;
  };

  bool has_one_log() const override { return true; }
  void commit(ShardId shard, Index index, storage::Writes entry) override;
  Round confirm_read(ShardId /*shard*/) override { return {}; }
  void answer(Caller caller, Answer answer) override;
  void publish(Publication publication) override;
  void route(Mail mail) override;
  void route(Receipt receipt) override;

  const World& world_;
  Host host_;
  Audience audience_;
  Deliveries deliveries_;

  storage::Writes writes_;
  Submission next_;
  std::optional<Instant> next_since_;  // None while it has no entry.
  std::bitset<size_t{kShards} * kShards>
      awaited_;  // The channels whose mail since then has no receipt.
  std::array<Index, kShards> stored_applied_;
  std::deque<Submission> submitted_;
  bool failed_ = false;
};

}  // namespace odeon::runtime
