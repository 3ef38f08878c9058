// Takes this node's calls to the owners of their entities, and sees that each gets one answer.
//
// Each shard has a lane, in which calls keep their order across owners: none goes to a new owner
// until all that went to the old one are accounted for. A call whose fate is unknown is sent again
// only if that is safe, which is if it is a read or has a key. One that waits too long is answered
// as its Mode says. A pending write simply stays in its lane, so later ones queue behind it.
//
// Overload is refused here and not by the owner, where it would let one call overtake another.
#pragma once

#include <map>
#include <unordered_map>

#include "cluster/owners.h"
#include "cluster/pending_writes.h"

namespace odeon::cluster {

class Router {
 public:
  static constexpr size_t kMaxInFlightPerLane = 4096;

  // How calls leave. The answer comes later, to take(), under the same ticket.
  class Transport {
   public:
    virtual bool can_send(DiskId to) const = 0;
    virtual void send(const Owner& to, uint64_t ticket, const Call& call) = 0;
    // A node that has some copy of the shard: this one if it can be.
    virtual std::optional<DiskId> find_copy(ShardId shard) const = 0;

   protected:
    ~Transport() = default;
  };

  struct Parts {
    const runtime::World& world;
    const Tuning& tuning;
    const NodeInfo& self;
    Owners& owners;
    PendingWrites& pending;
    runtime::Deliveries& deliveries;
    Transport& transport;
  };

  explicit Router(const Parts& parts);

  void take(Call call);
  void take(uint64_t ticket, Answer answer);
  // No answer will come from that node for what has been sent.
  void on_reset(DiskId disk);
  void tick();
  void flush();

 private:
  struct Entry {
    Call call;
    uint64_t ticket = 0;  // 0 unless it is in flight.
    bool may_be_applied = false;
    bool is_pending = false;
  };

  using Entries = std::map<uint64_t, Entry>;  // By number, which is the order of arrival.

  struct Lane {
    Entries entries;
    size_t pending = 0;
    Owner sent_to;
    uint64_t sent_through = 0;
    size_t in_flight = 0;
    bool is_refused = false;  // By `sent_to`.
  };

  struct Place {
    ShardId shard;
    uint64_t number = 0;
  };

  struct Deadline {
    Instant at;
    Place place;
  };

  void enqueue(uint64_t number, Entry entry);
  void dispatch(ShardId shard);
  void recall(Lane& lane, Entry& entry);
  void lose_track(Lane& lane);
  bool fall_back(Lane& lane, Entries::iterator at);
  void give_up(Lane& lane, Entries::iterator at);
  void finish(Lane& lane, Entries::iterator at, Answer answer);
  Call remove(Lane& lane, Entries::iterator at);
  template <typename Act>
  void expire(std::deque<Deadline>& deadlines, Act act);

  Parts parts_;
  std::array<Lane, kShards> lanes_;
  uint64_t last_number_;
  size_t calls_ = 0;
  size_t call_bytes_ = 0;

  uint64_t last_ticket_ = 0;
  std::unordered_map<uint64_t, Place> in_flight_;
  std::map<uint64_t, std::pair<Caller, Instant>> stale_reads_;  // By ticket, with a deadline.
  std::deque<Deadline> fallbacks_;
  std::deque<Deadline> deadlines_;
};

}  // namespace odeon::cluster
