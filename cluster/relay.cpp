#include "cluster/relay.h"

#include <set>

#include "cluster/wire_format.h"

namespace odeon::cluster {

void Relay::watch(Port port, const Watch& watch) {
  ports_.set(port, watch);
  tell_owner(watch.entity);
}

void Relay::rewatch(std::bitset<kShards> shards) {
  if (shards.none()) return;
  std::set<std::pair<Port, ShardId>> interrupted;
  for (const EntityId& entity : ports_.entities()) {
    if (!shards[entity.shard().value]) continue;
    tell_owner(entity);
    for (const auto& watcher : *ports_.watchers(entity)) {
      interrupted.emplace(watcher.port, entity.shard());
    }
  }
  for (const auto& [port, shard] : interrupted) deliveries_.to(port).interrupted.push_back(shard);
}

void Relay::tell_owner(const EntityId& entity) {
  const Owner& owner = owners_.of(entity.shard());
  if (!owner) return;
  if (owner.disk == peers_.own_disk()) return take(kOwnPort, ports_.total(entity));
  if (Frame* frame = peers_.frame_to(owner.disk)) {
    ForwardedWatch& packed = *frame->add_watches();
    pack(ports_.total(entity), packed);
    packed.set_opening(owner.opening);
  }
}

void Relay::forget(Port node) {
  nodes_.forget([&](const EntityId& /*entity*/, Port port) { return port == node; });
}

void Relay::forget(std::bitset<kShards> shards) {
  if (shards.none()) return;
  nodes_.forget(
      [&](const EntityId& entity, Port /*port*/) { return shards[entity.shard().value]; });
}

void Relay::publish(Publication publication) {
  const auto* watchers = nodes_.watchers(publication.entity);
  if (watchers == nullptr) return;
  bool is_watched_here = false;
  for (const auto& watcher : *watchers) {
    if (Frame* frame = peers_.frame_to(watcher.port)) pack(publication, *frame->add_events());
    is_watched_here |= watcher.port == kOwnPort;
  }
  if (is_watched_here) deliver(std::move(publication));
}

void Relay::tick(Time now) {
  for (Publication& count : nodes_.take_counts(now)) publish(std::move(count));
  ports_.take_counts(now);  // Only the owner's counts are whole.
}

}  // namespace odeon::cluster
