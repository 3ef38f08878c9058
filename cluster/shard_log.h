// One replica's durable part of a shard: its log, its applied state, and what it has promised.
//
//   base <= applied <= committed <= last
//
// Changes take effect here at once and reach the disk in order, so anything that is durable has all
// before it durable too. That is why the log may be trimmed as soon as an entry's apply is.
#pragma once

#include <deque>

#include "cluster/disk.h"
#include "cluster/membership.h"
#include "runtime/position.h"

namespace odeon::cluster {

class ShardLog {
 public:
  // An entry is its epoch and then its writes, in memory, on disk and on the wire.
  static std::string make_entry(Epoch epoch, std::string_view writes);
  static Epoch epoch_of(std::string_view entry) { return {storage::read_number(entry)}; }

  ShardLog(ShardId shard, const storage::Reader& store, Disk& disk, const Tuning& tuning);

  Index base() const { return {state_.base()}; }
  // In the store, for readers to see.
  Index applied() const { return applied_; }
  Index committed() const { return committed_; }
  Index last() const { return {tail_base_.value + tail_.size()}; }
  Index durable() const { return durable_; }
  // For base() to last().
  Epoch epoch_at(Index index) const;
  // Whether the log has, or has applied, that entry of a primary that is not fenced off.
  bool holds(Position position) const;
  // Visits entries from `first`, which is after base(), until `visit` returns false.
  void read(Index first, const std::function<bool(std::string_view)>& visit) const;

  void append(std::string entry);
  void truncate_after(Index index);
  void commit(Index index) { committed_ = std::max(committed_, index); }
  // Writes the committed entries into the shard's state.
  void apply();
  // Drops old entries that are applied, but none after `pinned`.
  void trim(Index pinned, Instant now);
  // The disk has made more durable.
  void written();

  const Record& record() const { return state_.record(); }
  Epoch promised() const { return {state_.epoch()}; }
  uint64_t session() const { return state_.session(); }
  void remember(const Record& record);
  void promise(Epoch epoch, uint64_t session);
  // Once this is durable, so is every change made so far.
  storage::Ticket ticket() const { return ticket_; }

  // A snapshot is written straight over the state, between the first and the last of these. If it
  // is cut short, the replica is empty. So to any reader it is installed whole or not at all.
  void begin_install();
  void install(std::string_view writes);
  void end_install(Position position);
  bool is_installing() const { return state_.installing(); }
  // Erases the log and the state. Promises stay.
  void wipe();
  bool is_empty() const { return last() == Index{} && !is_installing(); }

 private:
  // What is durable once a ticket is.
  struct Step {
    storage::Ticket ticket;
    Index last;
    Index applied;
  };

  // The log is trimmed a stretch at a time.
  struct Stretch {
    Index last;
    size_t bytes = 0;
    Instant closed_at;
  };

  std::string key(Index index) const;
  void start_at(Position position);
  void save();
  void note_change();

  ShardId shard_;
  const storage::Reader& store_;
  Disk& disk_;
  const Tuning& tuning_;

  ReplicaState state_;
  Index applied_;
  Index applying_;  // Handed to the disk.
  Index committed_;
  Index durable_;
  Index tail_base_;
  std::deque<std::string> tail_;  // The entries after `tail_base_`: all that are not applied.
  std::deque<Step> steps_;
  storage::Ticket ticket_;

  std::deque<Stretch> stretches_;
  size_t open_stretch_bytes_ = 0;
  size_t kept_bytes_ = 0;
};

}  // namespace odeon::cluster
