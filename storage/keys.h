// The layout of keys. Every key is a shard, a space, and then whatever that space puts there.
// All of this is part of the data format.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace odeon {

// An integer that does not mix with integers of another meaning.
template <typename Meaning, typename Integer = uint64_t>
struct Number {
  Integer value = 0;

  constexpr Number next() const { return {static_cast<Integer>(value + 1)}; }
  constexpr Number previous() const { return {static_cast<Integer>(value - 1)}; }
  friend constexpr auto operator<=>(Number, Number) = default;
};

using ShardId = Number<struct ShardIdMeaning, uint8_t>;
constexpr uint8_t kShards = 64;

// For a number that Odeon wrote itself, as into a message.
constexpr ShardId shard_numbered(uint32_t number) { return {static_cast<uint8_t>(number)}; }

namespace storage {

// Where a node keeps what belongs to no shard.
constexpr ShardId kNoShard{0xff};

enum class Space : char {
  // Upper case is this replica's own.
  kLog = 'L',      // By index: an entry of the shard's log.
  kNode = 'N',     // Under kNoShard: who this node is.
  kPending = 'P',  // Under kNoShard: writes that wait for their entity.
  kReplica = 'R',  // What the replica must remember of the protocol.

  // Lower case is the shard's state, the same on every replica.
  kApplied = 'a',   // The last entry that this state includes.
  kEntity = 'e',    // By entity: its snapshot, rows and timers.
  kExpiring = 'k',  // Values that begin with a time, and may be dropped once it has passed.
  kMark = 'm',      // By sending shard: which of its messages have had their turn.
  kOutbox = 'o',    // By receiving shard and number: a message not yet receipted.
  kRollCall = 'r',  // By kind: the notice that all of its entities have had.
  kTimerDue = 't',  // By due time: a timer.
  kSetAside = 'x',  // By entity: a message or timer that kept throwing.
};

// The keys from `begin` up to but not including `end`.
struct Range {
  std::string begin;
  std::string end;
};

// The same on every machine and in every version.
ShardId shard_of(std::string_view name);

std::string key_in(ShardId shard, Space space);
constexpr size_t kSpacePrefixSize = 2;
inline Space space_of(std::string_view key) { return static_cast<Space>(key.at(1)); }
inline bool is_shard_state(std::string_view key) { return space_of(key) >= Space::kApplied; }
Range shard_state(ShardId shard);

// Every key that starts with `prefix`, which must hold a byte below 0xff.
Range prefixed(std::string prefix);

// Numbers are big-endian, so that they sort as numbers.
constexpr size_t kNumberSize = 8;
void append_number(std::string& key, uint64_t number);
uint64_t read_number(std::string_view bytes);

}  // namespace storage
}  // namespace odeon
