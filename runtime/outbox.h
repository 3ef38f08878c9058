// The sending half of exactly-once messages, for one shard.
//
// A letter is stored with the turn that sent it, under a number made from its place in the log, so
// numbers only grow, whatever becomes of the sender. There is one channel to each shard. Its oldest
// letters go out as one Mail, again and again until a Receipt lets them be erased.
//
// Memory holds the front of each channel. The rest is read from the store when its time comes.
#pragma once

#include <array>
#include <boost/container/flat_set.hpp>

#include "runtime/job.h"

namespace odeon::runtime {

class Outbox {
 public:
  static constexpr size_t kMaxHeldLetters = 512;
  static constexpr size_t kMaxHeldBytes = 256 * kKiB;
  static constexpr Duration kResendAfter{250};

  // Finds the channels that have letters in the store.
  Outbox(const storage::Reader& store, ShardId shard);

  // Numbers `letter` as the next of entry `index`, and adds it to that entry.
  void write(Letter& letter, Index index, storage::Writes& entry);
  // A letter that was written is now applied, and may leave.
  void release(Letter letter);
  // Takes one that was just written, to leave before it is applied. If there is no room for it, or
  // it would overtake another, returns false, and it is still to be released.
  bool release_early(Letter& letter);
  void take(const Receipt& receipt, storage::Writes& entry);

  // Adds to `mail` what each channel has to send, for the first time or again.
  void collect(Instant now, std::vector<Mail>& mail);
  bool idle() const { return busy_.empty(); }

 private:
  struct Channel {
    std::vector<Letter> held;
    size_t held_bytes = 0;
    uint64_t last_held = 0;
    bool more_stored = false;     // The store has letters after `last_held`.
    uint64_t last_held_back = 0;  // From an early release.
    uint64_t sent_through = 0;
    Instant resend_at;

    bool full() const { return held.size() >= kMaxHeldLetters || held_bytes >= kMaxHeldBytes; }
    void hold(Letter letter);
  };

  std::string key(ShardId to, uint64_t number) const;
  void refill(ShardId to, Channel& channel);
  Mail pack(ShardId to, const Channel& channel) const;

  const storage::Reader& store_;
  ShardId shard_;
  uint64_t last_number_ = 0;
  std::array<Channel, kShards> channels_;
  boost::container::flat_set<ShardId> busy_;
};

}  // namespace odeon::runtime
