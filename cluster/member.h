// A node of a cluster, as a state machine: events in, and frames, swaps and writes out.
//
// It joins the parts. The Router takes this node's calls to their owners, the Host runs those of
// the shards owned here, the Replicas make its entries durable, and the Relay spreads its events.
#pragma once

#include "cluster/errands.h"
#include "cluster/relay.h"
#include "cluster/replicas.h"
#include "cluster/router.h"
#include "runtime/node.h"

namespace odeon::cluster {

// Reads and writes what a node knows of itself. A new database has none.
std::optional<NodeState> read_node_state(const storage::Reader& store);
void write_node_state(storage::Writes& writes, const NodeState& state);

class Member : public runtime::Node,
               private runtime::Cluster,
               private Router::Transport,
               private Peers::Listener {
 public:
  // The store must hold a NodeState with the disk and the boot of `self`.
  Member(const runtime::World& world, const Tuning& tuning, NodeInfo self, uint64_t cluster,
         Outside& outside);

  void take(Requests requests) override;
  void finish(Outcome outcome) override { host_.finish(std::move(outcome)); }
  void written(storage::Ticket ticket) override;
  void write_failed(const std::string& cause) override;
  void tick() override;
  void flush() override;
  bool ready() const override;
  runtime::Host& host() override { return host_; }

  // From other nodes.
  void receive(std::string_view frame);
  void on_broken(DiskId disk);
  // From etcd.
  void learn(const Record& record);
  void learn(const Roster& roster);

  // Starts to hand this node's shards to others, before it stops.
  void leave();

  // Whether every shard is served where placement wants it, as far as this node can tell.
  bool is_settled() const;

  Errands& errands() { return errands_; }
  const Peers& peers() const { return peers_; }
  const Replicas& replicas() const { return replicas_; }
  const Owners& owners() const { return owners_; }
  const Roster& roster() const { return state_.roster(); }

 private:
  // For the host.
  bool has_one_log() const override { return false; }
  void commit(ShardId shard, Index index, storage::Writes entry) override;
  runtime::Round confirm_read(ShardId shard) override;
  void answer(Caller caller, Answer answer) override;
  void publish(Publication publication) override { relay_.publish(std::move(publication)); }
  void route(Mail mail) override;
  void route(Receipt receipt) override;

  // For the router.
  bool can_send(DiskId to) const override;
  void send(const Owner& to, uint64_t ticket, const Call& call) override;
  std::optional<DiskId> find_copy(ShardId shard) const override;

  // For the peers.
  void on_reset(const Peer& peer) override;
  void on_greeting(Peer& peer) override;

  void take_routing(const Peer& from, Frame& frame);
  void serve(Call call, uint64_t opening);
  void take_own_answers();
  void update_openings();
  void tell_records(DiskId to);
  // The frame to the node that owns `shard`, if that is another and is heard.
  Frame* frame_to_owner(ShardId shard);

  const runtime::World& world_;
  const Tuning& tuning_;
  NodeState state_;
  Disk disk_;
  runtime::Deliveries deliveries_;
  Peers peers_;
  Owners owners_;
  Relay relay_;
  Errands errands_{peers_};
  PendingWrites pending_;
  Router router_;
  // The host may answer while the router is sending, so its answers wait here.
  std::vector<std::pair<uint64_t, Answer>> own_answers_;
  runtime::Host host_;
  Surroundings around_;
  Replicas replicas_;

  std::vector<Opening> openings_;  // This node's own, by shard.
  uint64_t last_opening_ = 0;
  Instant gossip_at_;
};

}  // namespace odeon::cluster
