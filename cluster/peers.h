// The other nodes: which of them are there, and the link to each.
//
// All that is bound for a node gathers in one Frame, which leaves at the next flush. Frames are
// numbered, so that their routing part arrives in order and once. When one is lost, or the node
// restarts or falls silent, the link is reset: both ends forget what was in flight and greet each
// other anew.
#pragma once

#include <map>

#include "cluster/membership.h"
#include "runtime/call.h"
#include "runtime/world.h"

namespace odeon::cluster {

struct Peer {
  DiskId disk() const { return {info.disk()}; }

  NodeInfo info;
  Vitals vitals;
  uint64_t boot = 0;  // 0 until it has been heard.
  // Stands for the node as a caller. A reset changes it, so that late answers go nowhere.
  Port port;

  bool is_heard = false;
  Instant heard_at;
  Instant trusted_until;  // Though not heard: it is new to us, or we have been paused.
  Instant changed_at;     // When it last became available, or stopped being.
  bool was_available = false;
  bool needs_greeting = true;

  // Of the link's present generation.
  uint64_t generation = 0;
  uint64_t frames_sent = 0;
  uint64_t frames_received = 0;
  uint64_t bytes_sent = 0;
  uint64_t bytes_acknowledged = 0;
  uint64_t bytes_received = 0;

  Frame next;
  bool has_news = false;
  Instant sent_at;
};

class Peers {
 public:
  // Past the first, calls and entries wait. Past the second, the link is reset.
  static constexpr size_t kCongestedBytes = 16 * kMiB;
  static constexpr size_t kMaxBytesInFlight = 128 * kMiB;

  class Listener {
   public:
    // The routing messages in flight to and from `peer` are lost. It still has its old port.
    virtual void on_reset(const Peer& peer) = 0;
    // The link is new, and the peer knows nothing of this node.
    virtual void on_greeting(Peer& peer) = 0;

   protected:
    ~Listener() = default;
  };

  struct Arrival {
    Peer* from = nullptr;  // Null if the frame is to be ignored.
    bool is_in_order = false;
  };

  Peers(NodeInfo self, uint64_t cluster, const Tuning& tuning, const runtime::Clock& clock,
        Outside& outside, Listener& listener);

  void set_roster(const Roster& roster);
  Arrival receive(const Frame& frame, size_t bytes);
  // The connection has closed, so there is no need to wait for silence.
  void on_broken(DiskId disk);
  void tick();
  void greet();
  void flush();

  const NodeInfo& self() const { return self_; }
  DiskId own_disk() const { return {self_.disk()}; }
  Vitals& own_vitals() { return vitals_; }
  const Vitals& own_vitals() const { return vitals_; }
  const std::map<DiskId, Peer>& all() const { return peers_; }
  const Peer* find(DiskId disk) const;

  // It and this node hear each other, and its disk works. This node is available to itself.
  bool is_available(DiskId disk) const;
  // Not available, and there has been time to hear from it.
  bool is_suspect(DiskId disk) const;
  bool is_congested(DiskId disk) const;
  // The same on nodes that see the same nodes as available, and as draining.
  uint64_t outlook() const;
  // Whether any node's availability or standing has changed since the last call.
  bool take_change() { return std::exchange(has_changed_, false); }

  // The next frame to that node. Null if it is not heard, and then the message may be dropped.
  Frame* frame_to(DiskId disk);
  Frame* frame_to(Port port);

 private:
  bool check_order(Peer& peer, const Frame& frame);
  void reset(Peer& peer, uint64_t generation);
  void lose(Peer& peer);
  void review(Peer& peer);
  void send(Peer& peer, Instant now);

  NodeInfo self_;
  uint64_t cluster_;
  const Tuning& tuning_;
  const runtime::Clock& clock_;
  Outside& outside_;
  Listener& listener_;

  Vitals vitals_;
  std::map<DiskId, Peer> peers_;
  Port last_port_;
  Instant ticked_at_;
  bool has_changed_ = true;
};

// This node, as a caller.
constexpr Port kOwnPort{0};

}  // namespace odeon::cluster
