// Which node takes each shard's calls, as those nodes have said themselves.
//
// A call names the opening that it is meant for, and an opening never resumes. So once one call is
// turned away, all that were sent after it are too, and they can be sent elsewhere in order.
#pragma once

#include <array>
#include <bitset>

#include "cluster/membership.h"
#include "runtime/position.h"

namespace odeon::cluster {

struct Owner {
  explicit operator bool() const { return opening != 0; }
  friend bool operator==(const Owner&, const Owner&) = default;

  DiskId disk;
  uint64_t opening = 0;
  uint64_t serial = 0;  // Tells this word from the same one said again over a new link.
};

class Owners {
 public:
  explicit Owners(Instant now) {
    for (Entry& entry : entries_) entry.changed_at = now;
  }

  const Owner& of(ShardId shard) const { return entries_.at(shard.value).owner; }
  // When the shard last got an owner, or lost one.
  Instant changed_at(ShardId shard) const { return entries_.at(shard.value).changed_at; }

  // Whether it has an owner, or lost one after `since`.
  bool is_reachable(ShardId shard, Instant since) const {
    const Entry& entry = entries_.at(shard.value);
    return entry.owner || (entry.epoch > Epoch{} && entry.changed_at > since);
  }

  void take(DiskId from, const Opening& opening, Instant now) {
    Entry& entry = entries_.at(opening.shard());
    if (Epoch{opening.epoch()} < entry.epoch) return;
    entry.epoch = {opening.epoch()};
    if (opening.number() == 0) return forget(shard_numbered(opening.shard()), now);
    entry.owner = {from, opening.number(), ++last_serial_};
    entry.changed_at = now;
    gained_.set(opening.shard());
  }

  void forget(ShardId shard, Instant now) {
    Entry& entry = entries_.at(shard.value);
    if (entry.owner) entry = {{}, entry.epoch, now};
  }

  void forget(DiskId disk, Instant now) {
    for (ShardId shard; shard.value < kShards; shard = shard.next()) {
      if (of(shard).disk == disk) forget(shard, now);
    }
  }

  // The shards that have got a new owner since the last call.
  std::bitset<kShards> take_gained() { return std::exchange(gained_, {}); }

 private:
  struct Entry {
    Owner owner;
    Epoch epoch;
    Instant changed_at;
  };

  std::array<Entry, kShards> entries_;
  std::bitset<kShards> gained_;
  uint64_t last_serial_ = 0;
};

}  // namespace odeon::cluster
