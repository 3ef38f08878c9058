#include "cluster/member.h"

#include "cluster/wire_format.h"
#include "config/log.h"

namespace odeon::cluster {
namespace {

std::string node_key() { return storage::key_in(storage::kNoShard, storage::Space::kNode); }

}  // namespace

std::optional<NodeState> read_node_state(const storage::Reader& store) {
  const auto stored = store.get(node_key());
  if (!stored) return std::nullopt;
  return decode<NodeState>(*stored);
}

void write_node_state(storage::Writes& writes, const NodeState& state) {
  writes.put(node_key(), state.SerializeAsString());
}

Member::Member(const runtime::World& world, const Tuning& tuning, NodeInfo self, uint64_t cluster,
               Outside& outside)
    : world_{world},
      tuning_{tuning},
      state_{read_node_state(world.store).value()},
      disk_{world.writer},
      deliveries_{world.stage},
      peers_{std::move(self), cluster, tuning, world.clock, outside, *this},
      owners_{world.clock.instant()},
      relay_{owners_, peers_, deliveries_},
      pending_{disk_, deliveries_},
      router_{{world, tuning, peers_.self(), owners_, pending_, deliveries_, *this}},
      host_{world, *this},
      around_{tuning, world.store, disk_, peers_, outside, host_, world.clock.instant()},
      replicas_{around_},
      openings_(tuning.shards) {
  peers_.set_roster(state_.roster());
}

// Events

void Member::take(Requests requests) {
  for (const Watch& watch : requests.watches) relay_.watch(requests.port, watch);
  for (Call& call : requests.calls) router_.take(std::move(call));
}

void Member::written(storage::Ticket ticket) {
  disk_.written(ticket);
  replicas_.written();
  pending_.written();
}

void Member::write_failed(const std::string& cause) {
  log::error("the disk failed, so this node gives up its shards until it is restarted: {}", cause);
  disk_.fail();
  replicas_.on_disk_failed();
  pending_.on_disk_failed();
  peers_.own_vitals().set_disk_failed(true);
}

void Member::tick() {
  const Instant now = around_.now = world_.clock.instant();
  Vitals& vitals = peers_.own_vitals();
  vitals.set_disk_failed(disk_.has_failed() || disk_.is_stuck_since(now - tuning_.hung_disk));
  peers_.tick();
  replicas_.tick();
  router_.tick();
  host_.tick();
  relay_.tick(world_.clock.now());

  // So that a node learns of a swap even if it cannot reach etcd.
  if (now < gossip_at_) return;
  gossip_at_ = now + 2 * tuning_.resend;
  for (const auto& [disk, peer] : peers_.all()) {
    if (peer.vitals.record_versions() != replicas_.record_versions()) tell_records(disk);
  }
}

void Member::receive(std::string_view bytes) {
  around_.now = world_.clock.instant();
  Frame frame;
  if (!frame.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return log::error("another node sent something that is not a frame");
  }
  const auto [from, is_in_order] = peers_.receive(frame, bytes.size());
  if (from == nullptr) return;

  for (const Record& record : frame.records()) replicas_.learn(record);
  for (const ShardMessage& message : frame.shard_messages()) {
    replicas_.touch(shard_numbered(message.shard())).take(from->disk(), message);
  }
  for (const std::string& mail : frame.mail()) host_.take(decode<Mail>(mail));
  for (const std::string& receipt : frame.receipts()) host_.take(decode<Receipt>(receipt));
  if (is_in_order) take_routing(*from, frame);
}

void Member::take_routing(const Peer& from, Frame& frame) {
  for (const Opening& opening : frame.openings()) owners_.take(from.disk(), opening, around_.now);
  for (const ForwardedWatch& packed : frame.watches()) {
    const Watch watch = unpack(packed);
    if (packed.opening() == openings_.at(watch.entity.shard().value).number()) {
      relay_.take(from.port, watch);
    }
  }
  for (ForwardedCall& packed : *frame.mutable_calls()) {
    const Caller caller{from.port, packed.ticket()};
    const uint64_t opening = packed.opening();
    Call call = unpack(std::move(packed));
    call.caller = caller;
    serve(std::move(call), opening);
  }
  for (ForwardedAnswer& packed : *frame.mutable_answers()) {
    const uint64_t ticket = packed.ticket();
    router_.take(ticket, unpack(std::move(packed)));
  }
  for (const ForwardedEvents& packed : frame.events()) relay_.deliver(unpack(packed));
  errands_.take(from, frame);
}

void Member::serve(Call call, uint64_t opening) {
  const ShardId shard = call.entity.shard();
  if (opening == 0 && replicas_[shard].has_copy()) return host_.take_stale(std::move(call));
  if (opening != 0 && opening == openings_.at(shard.value).number()) {
    return host_.take_admitted(std::move(call));
  }
  answer(call.caller, {unavailable()});
}

void Member::on_broken(DiskId disk) {
  around_.now = world_.clock.instant();
  peers_.on_broken(disk);
}

void Member::learn(const Record& record) {
  around_.now = world_.clock.instant();
  if (!replicas_.learn(record) || record.primary() != peers_.self().disk()) return;
  for (const auto& [disk, peer] : peers_.all()) {
    if (Frame* frame = peers_.frame_to(disk)) *frame->add_records() = record;
  }
}

void Member::learn(const Roster& roster) {
  if (roster.SerializeAsString() == state_.roster().SerializeAsString()) return;
  around_.now = world_.clock.instant();
  *state_.mutable_roster() = roster;
  write_node_state(disk_.writes(), state_);
  peers_.set_roster(roster);
}

void Member::leave() { peers_.own_vitals().set_leaving(true); }

void Member::flush() {
  around_.now = world_.clock.instant();
  peers_.greet();
  if (replicas_.steer()) {
    peers_.own_vitals().set_unsettled(replicas_.count_primaries(/*only_unsettled=*/true));
    peers_.own_vitals().set_outlook(peers_.outlook());
  }
  update_openings();
  relay_.rewatch(owners_.take_gained());
  take_own_answers();
  router_.flush();
  host_.flush();
  replicas_.flush();
  take_own_answers();

  peers_.own_vitals().set_pending(pending_.count());
  peers_.own_vitals().set_record_versions(replicas_.record_versions());
  disk_.flush(around_.now);
  peers_.flush();
  deliveries_.flush();
}

bool Member::ready() const {
  const Vitals& vitals = peers_.own_vitals();
  if (vitals.disk_failed() || vitals.leaving() || peers_.self().draining()) return false;
  // A shard that is between two owners does not count against the node.
  for (ShardId shard; shard.value < tuning_.shards; shard = shard.next()) {
    if (!owners_.is_reachable(shard, around_.now - tuning_.fallback_patience)) return false;
  }
  return true;
}

bool Member::is_settled() const {
  for (ShardId shard; shard.value < tuning_.shards; shard = shard.next()) {
    const Owner& owner = owners_.of(shard);
    if (!owner || owner.disk.value != replicas_[shard].record().primary()) return false;
  }
  const Vitals& own = peers_.own_vitals();
  return own.unsettled() == 0 &&
         std::all_of(peers_.all().begin(), peers_.all().end(), [&](const auto& entry) {
           const Vitals& theirs = entry.second.vitals;
           if (!entry.second.is_heard) return peers_.is_suspect(entry.first);
           return theirs.hears_you() && theirs.unsettled() == 0 &&
                  theirs.record_versions() == own.record_versions() &&
                  theirs.outlook() == own.outlook();
         });
}

void Member::take_own_answers() {
  for (auto& [ticket, answer] : own_answers_) router_.take(ticket, std::move(answer));
  own_answers_.clear();
}

// Starts or ends an opening for each shard whose primary has begun or ceased to take calls.
void Member::update_openings() {
  std::bitset<kShards> ended;
  for (ShardId shard; shard.value < tuning_.shards; shard = shard.next()) {
    const Primary* primary = replicas_[shard].primary();
    const bool takes_calls = primary != nullptr && primary->takes_calls();
    Opening& opening = openings_[shard.value];
    const bool was_open = opening.number() != 0;
    if (takes_calls ? was_open && opening.epoch() == primary->epoch().value : !was_open) continue;

    ended[shard.value] = was_open;
    opening.set_shard(shard.value);
    opening.set_number(takes_calls ? ++last_opening_ : 0);
    if (takes_calls) opening.set_epoch(primary->epoch().value);
    owners_.take(peers_.own_disk(), opening, around_.now);
    for (const auto& [disk, peer] : peers_.all()) {
      if (Frame* frame = peers_.frame_to(disk)) *frame->add_openings() = opening;
    }
  }
  relay_.forget(ended);
}

// For the host

void Member::commit(ShardId shard, Index index, storage::Writes entry) {
  replicas_.touch(shard).primary()->append(index, entry);
}

runtime::Round Member::confirm_read(ShardId shard) {
  return replicas_.touch(shard).primary()->confirm_read();
}

void Member::answer(Caller caller, Answer answer) {
  if (caller.port == kOwnPort) {
    own_answers_.emplace_back(caller.id, std::move(answer));
    return;
  }
  if (Frame* frame = peers_.frame_to(caller.port)) {
    ForwardedAnswer& packed = *frame->add_answers();
    packed.set_ticket(caller.id);
    pack(std::move(answer), packed);
  }
}

void Member::route(Mail mail) {
  const ShardId shard = shard_numbered(mail.to());
  if (Frame* frame = frame_to_owner(shard)) return frame->add_mail(mail.SerializeAsString());
  host_.take(std::move(mail));
}

void Member::route(Receipt receipt) {
  const ShardId shard = shard_numbered(receipt.from());
  if (Frame* frame = frame_to_owner(shard)) return frame->add_receipts(receipt.SerializeAsString());
  host_.take(receipt);
}

Frame* Member::frame_to_owner(ShardId shard) {
  const Owner& owner = owners_.of(shard);
  return owner && !peers_.is_congested(owner.disk) ? peers_.frame_to(owner.disk) : nullptr;
}

// For the router

bool Member::can_send(DiskId to) const { return !peers_.is_congested(to); }

void Member::send(const Owner& to, uint64_t ticket, const Call& call) {
  if (to.disk == peers_.own_disk()) {
    Call own = call;
    own.caller = {kOwnPort, ticket};
    return serve(std::move(own), to.opening);
  }
  // An owner is forgotten as soon as it is not heard, so there is a frame.
  ForwardedCall& packed = *peers_.frame_to(to.disk)->add_calls();
  pack(call, packed);
  packed.set_ticket(ticket);
  packed.set_opening(to.opening);
}

std::optional<DiskId> Member::find_copy(ShardId shard) const {
  const Record& record = replicas_[shard].record();
  const bool has_copy = replicas_[shard].has_copy();
  if (has_copy && is_in_sync(record, peers_.own_disk())) return peers_.own_disk();
  for (const Holder& holder : record.in_sync()) {
    if (peers_.is_available({holder.disk()})) return DiskId{holder.disk()};
  }
  return has_copy ? std::optional{peers_.own_disk()} : std::nullopt;
}

// For the peers

void Member::on_reset(const Peer& peer) {
  owners_.forget(peer.disk(), around_.now);
  router_.on_reset(peer.disk());
  relay_.forget(peer.port);
  errands_.on_reset(peer.disk());
}

void Member::on_greeting(Peer& peer) {
  tell_records(peer.disk());
  for (const Opening& opening : openings_) {
    if (opening.number() != 0) *peers_.frame_to(peer.disk())->add_openings() = opening;
  }
}

void Member::tell_records(DiskId to) {
  Frame* frame = peers_.frame_to(to);
  for (ShardId shard; frame != nullptr && shard.value < tuning_.shards; shard = shard.next()) {
    if (replicas_[shard].record().version() > 0) *frame->add_records() = replicas_[shard].record();
  }
}

}  // namespace odeon::cluster
