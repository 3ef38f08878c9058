// Topics across nodes. A node watches an entity once, however many subscribers it has, and the
// entity's owner sends it each event once.
//
// A watch lasts as long as the opening that it was made in. When a shard gets a new owner, the node
// watches again, and tells its ports to read what they may have missed.
#pragma once

#include "cluster/owners.h"
#include "cluster/peers.h"
#include "runtime/deliveries.h"

namespace odeon::cluster {

class Relay {
 public:
  Relay(const Owners& owners, Peers& peers, runtime::Deliveries& deliveries)
      : owners_{owners}, peers_{peers}, deliveries_{deliveries} {}

  // As a node with subscribers

  void watch(Port port, const Watch& watch);
  // These shards have new owners. It must come before any call is sent to them.
  void rewatch(std::bitset<kShards> shards);
  void deliver(Publication publication) { deliveries_.publish(ports_, std::move(publication)); }

  // As an owner

  void take(Port node, const Watch& watch) { nodes_.set(node, watch); }
  void forget(Port node);
  void forget(std::bitset<kShards> shards);
  void publish(Publication publication);
  void tick(Time now);

 private:
  void tell_owner(const EntityId& entity);

  const Owners& owners_;
  Peers& peers_;
  runtime::Deliveries& deliveries_;
  runtime::Audience ports_;
  runtime::Audience nodes_;
};

}  // namespace odeon::cluster
