// The writes that this node has given a receipt for, and that their entities have not yet decided.
#pragma once

#include <deque>

#include "cluster/disk.h"
#include "runtime/deliveries.h"

namespace odeon::cluster {

class PendingWrites {
 public:
  static constexpr size_t kMaxCount = 100'000;
  static constexpr size_t kMaxBytes = 256 * kMiB;
  // After this an entity may have forgotten a write's key, and could take the write twice.
  static constexpr Duration kLife = runtime::kRetryWindow - std::chrono::hours{1};

  PendingWrites(Disk& disk, runtime::Deliveries& deliveries)
      : disk_{disk}, deliveries_{deliveries} {}

  // Those of earlier boots, oldest first, each with its number.
  std::vector<std::pair<uint64_t, Call>> load(const storage::Reader& store);

  bool has_room() const { return !disk_.has_failed() && count_ < kMaxCount && bytes_ < kMaxBytes; }
  // Stores the call, and answers its caller "pending" once that is durable.
  void add(uint64_t number, const Call& call);
  void remove(uint64_t number, const Call& call);

  void written();
  void on_disk_failed();
  size_t count() const { return count_; }

 private:
  Disk& disk_;
  runtime::Deliveries& deliveries_;
  std::deque<std::pair<storage::Ticket, Caller>> unanswered_;
  size_t count_ = 0;
  size_t bytes_ = 0;
};

}  // namespace odeon::cluster
