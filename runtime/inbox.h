// The receiving half of exactly-once messages, for one shard.
//
// For each sending shard it keeps a Mark of the letters that have had their turn. The mark is
// written in the same entry as those turns. Mail always starts at the sender's oldest letter with
// no receipt, so once nothing is running the mark shrinks to one number. No entity keeps a mark,
// and one that is deleted leaves nothing behind.
#pragma once

#include <array>
#include <boost/container/flat_set.hpp>
#include <boost/container/small_vector.hpp>

#include "runtime/job.h"

namespace odeon::runtime {

class Inbox {
 public:
  // With one log, the letters that a receipt covers are erased along with their turns, and need no
  // mark.
  Inbox(const storage::Reader& store, ShardId shard, bool has_one_log)
      : store_{store}, shard_{shard}, has_one_log_{has_one_log} {}

  // The letters of `mail` that need a turn, in order.
  std::vector<ArrivedLetter> take(Mail mail);
  // That letter's turn is in the open entry.
  void finish(ShardId from, uint64_t number);

  // Adds the marks that have changed to `entry`. Returns the receipts that may be sent once it, and
  // all before it, is committed.
  std::vector<Receipt> seal(storage::Writes& entry);

 private:
  using Numbers = boost::container::small_flat_set<uint64_t, 2>;

  struct Sender {
    uint64_t through = 0;
    Numbers beyond;
    Numbers running;
    uint64_t highest = 0;
    bool mark_changed = false;
    bool is_stored_long = false;  // The stored mark lists letters.
  };

  std::string key(ShardId from) const;
  Sender& sender(ShardId from);

  const storage::Reader& store_;
  ShardId shard_;
  bool has_one_log_;
  std::array<std::optional<Sender>, kShards> senders_;  // Each is read when its first mail comes.
  boost::container::flat_set<ShardId> touched_;
};

}  // namespace odeon::runtime
