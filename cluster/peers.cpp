#include "cluster/peers.h"

#include "config/log.h"

namespace odeon::cluster {

Peers::Peers(NodeInfo self, uint64_t cluster, const Tuning& tuning, const runtime::Clock& clock,
             Outside& outside, Listener& listener)
    : self_{std::move(self)},
      cluster_{cluster},
      tuning_{tuning},
      clock_{clock},
      outside_{outside},
      listener_{listener},
      ticked_at_{clock.instant()} {}

void Peers::set_roster(const Roster& roster) {
  const Instant now = clock_.instant();
  std::map<DiskId, Peer> kept;
  for (const NodeInfo& info : roster.nodes()) {
    const DiskId disk{info.disk()};
    if (disk == own_disk()) self_.set_draining(info.draining());
    if (disk == own_disk() || info.removed()) continue;
    if (peers_.contains(disk)) {
      kept.insert(peers_.extract(disk));
    } else {
      last_port_ = last_port_.next();
      kept[disk] = {.port = last_port_, .trusted_until = now + tuning_.silence, .changed_at = now};
    }
    kept[disk].info = info;
  }
  for (const auto& [disk, gone] : std::exchange(peers_, std::move(kept))) listener_.on_reset(gone);
  has_changed_ = true;
}

Peers::Arrival Peers::receive(const Frame& frame, size_t bytes) {
  if (frame.protocol() != kProtocol || frame.cluster() != cluster_) {
    log::error("a node is refused: it has protocol {} and cluster {:x}, and this one {} and {:x}",
               frame.protocol(), frame.cluster(), kProtocol, cluster_);
    return {};
  }
  const auto found = peers_.find({frame.from()});
  if (found == peers_.end() || frame.to() != self_.disk()) return {};
  Peer& peer = found->second;
  if (frame.from_boot() < peer.boot) return {};
  if (frame.from_boot() > peer.boot) {
    peer.boot = frame.from_boot();
    reset(peer, 0);
  }

  has_changed_ |= frame.vitals().leaving() != peer.vitals.leaving();
  peer.vitals = frame.vitals();
  if (frame.to_boot() != self_.boot()) peer.vitals.set_hears_you(false);
  peer.heard_at = clock_.instant();
  if (!std::exchange(peer.is_heard, true)) peer.has_news = true;
  review(peer);

  const bool is_in_order = frame.to_boot() == self_.boot() && check_order(peer, frame);
  if (is_in_order) {
    peer.bytes_received += bytes;
    peer.bytes_acknowledged = frame.bytes_received();
  }
  return {&peer, is_in_order};
}

bool Peers::check_order(Peer& peer, const Frame& frame) {
  if (frame.generation() < peer.generation) return false;
  if (frame.generation() > peer.generation) reset(peer, frame.generation());
  if (frame.seq() > peer.frames_received) reset(peer, peer.generation + 1);
  if (frame.generation() != peer.generation || frame.seq() != peer.frames_received) return false;
  ++peer.frames_received;
  return true;
}

void Peers::reset(Peer& peer, uint64_t generation) {
  listener_.on_reset(peer);
  peer.port = last_port_ = last_port_.next();
  peer.generation = generation;
  peer.frames_sent = peer.frames_received = 0;
  peer.bytes_sent = peer.bytes_acknowledged = peer.bytes_received = 0;
  peer.next.Clear();
  peer.needs_greeting = peer.has_news = true;
}

void Peers::on_broken(DiskId disk) {
  const auto found = peers_.find(disk);
  if (found != peers_.end() && found->second.is_heard) lose(found->second);
}

void Peers::lose(Peer& peer) {
  peer.is_heard = false;
  peer.trusted_until = {};
  reset(peer, peer.generation + 1);
  review(peer);
}

void Peers::review(Peer& peer) {
  const bool available = peer.is_heard && peer.vitals.hears_you() && !peer.vitals.disk_failed();
  if (available == std::exchange(peer.was_available, available)) return;
  peer.changed_at = clock_.instant();
  has_changed_ = true;
  log::info("node {} is {}", peer.info.name(),
            available ? "up" : (peer.is_heard && peer.vitals.disk_failed() ? "failed" : "down"));
}

void Peers::tick() {
  const Instant now = clock_.instant();
  // If this node has been paused, the others' silence is its own fault.
  const bool was_paused = now - std::exchange(ticked_at_, now) > tuning_.silence / 2;
  for (auto& [disk, peer] : peers_) {
    if (was_paused) {
      peer.heard_at = now;
      peer.trusted_until = now + tuning_.silence;
    }
    if (peer.is_heard && now - peer.heard_at > tuning_.silence) lose(peer);
    if (peer.bytes_sent - peer.bytes_acknowledged > kMaxBytesInFlight) lose(peer);
    peer.has_news |= now - peer.sent_at >= tuning_.heartbeat;
  }
}

void Peers::greet() {
  for (auto& [disk, peer] : peers_) {
    if (peer.is_heard && std::exchange(peer.needs_greeting, false)) listener_.on_greeting(peer);
  }
}

void Peers::flush() {
  for (auto& [disk, peer] : peers_) {
    if (std::exchange(peer.has_news, false)) send(peer, clock_.instant());
  }
}

void Peers::send(Peer& peer, Instant now) {
  Frame& frame = peer.next;
  frame.set_protocol(kProtocol);
  frame.set_cluster(cluster_);
  frame.set_from(self_.disk());
  frame.set_from_boot(self_.boot());
  frame.set_to(peer.info.disk());
  frame.set_to_boot(peer.boot);
  frame.set_generation(peer.generation);
  frame.set_seq(peer.frames_sent++);
  frame.set_bytes_received(peer.bytes_received);
  *frame.mutable_vitals() = vitals_;
  frame.mutable_vitals()->set_hears_you(peer.is_heard);

  std::string bytes = frame.SerializeAsString();
  // Clear() keeps the memory for the next frame, which is worth it unless this one was unusual.
  if (bytes.size() > kMiB) frame = {};
  frame.Clear();
  peer.bytes_sent += bytes.size();
  vitals_.set_bytes_sent(vitals_.bytes_sent() + bytes.size());
  peer.sent_at = now;
  outside_.send(peer.info, std::move(bytes));
}

const Peer* Peers::find(DiskId disk) const {
  const auto found = peers_.find(disk);
  return found == peers_.end() ? nullptr : &found->second;
}

bool Peers::is_available(DiskId disk) const {
  if (disk == own_disk()) return !vitals_.disk_failed();
  const Peer* peer = find(disk);
  return peer != nullptr && peer->was_available;
}

bool Peers::is_suspect(DiskId disk) const {
  if (is_available(disk)) return false;
  const Peer* peer = find(disk);
  return peer == nullptr || clock_.instant() >= peer->trusted_until;
}

bool Peers::is_congested(DiskId disk) const {
  const Peer* peer = find(disk);
  return peer != nullptr && peer->bytes_sent - peer->bytes_acknowledged > kCongestedBytes;
}

uint64_t Peers::outlook() const {
  const auto part_of = [this](const NodeInfo& node) {
    return is_available({node.disk()}) ? node.disk() + (node.draining() ? 1 : 0) : 0;
  };
  uint64_t digest = part_of(self_);
  for (const auto& [disk, peer] : peers_) digest += part_of(peer.info);
  return digest;
}

Frame* Peers::frame_to(DiskId disk) {
  const auto found = peers_.find(disk);
  if (found == peers_.end() || !found->second.is_heard) return nullptr;
  found->second.has_news = true;
  return &found->second.next;
}

Frame* Peers::frame_to(Port port) {
  for (const auto& [disk, peer] : peers_) {
    if (peer.port == port) return frame_to(disk);
  }
  return nullptr;
}

}  // namespace odeon::cluster
