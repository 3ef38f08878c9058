#include "cluster/replica.h"

#include "config/log.h"

namespace odeon::cluster {
namespace {

// In silences: the longest that a deposed primary holds back.
constexpr int kMaxHoldOff = 16;

}  // namespace

Replica::Replica(ShardId shard, Surroundings& around)
    : shard_{shard},
      around_{around},
      log_{shard, around.store, around.disk, around.tuning},
      backup_{shard, log_, around} {}

void Replica::learn(const Record& record) {
  log_.remember(record);
  primary_gone_since_.reset();
  const Epoch epoch{record.epoch()};
  if (primary_ && primary_->epoch() < epoch) step_down();

  const NodeInfo& self = around_.peers.self();
  const bool names_this_boot =
      record.primary() == self.disk() && record.primary_boot() == self.boot();
  if (primary_) {
    primary_->on_record();
  } else if (names_this_boot && epoch > log_.promised() && !around_.disk.has_failed()) {
    log::debug("shard {}: this node is the primary of epoch {}", shard_.value, epoch.value);
    primary_.emplace(shard_, log_, around_);
  }
}

void Replica::take(DiskId from, const ShardMessage& message) {
  if (around_.disk.has_failed()) return;
  if (primary_ && message.epoch() > primary_->epoch().value) step_down();
  if (message.has_append() || message.has_chunk() || message.has_drop()) {
    backup_.take(from, message);
  } else if (message.has_take_over()) {
    if (message.epoch() == record().epoch() && is_in_sync(record(), around_.peers.own_disk())) {
      promote();
    }
  } else if (primary_) {
    primary_->take(from, message);
  }
}

// Two nodes that cannot hear each other would take turns deposing each other. So one that is
// deposed against its will holds back, and for longer each time.
void Replica::step_down() {
  if (!primary_->has_offered_shard()) {
    const Duration silence = around_.tuning.silence;
    if (around_.now - deposed_at_ > 2 * kMaxHoldOff * silence) hold_off_ = {};
    hold_off_ = std::clamp(2 * hold_off_, silence, kMaxHoldOff * silence);
    deposed_at_ = around_.now;
    promote_after_ = around_.now + hold_off_;
  }
  primary_.reset();
}

void Replica::written() {
  log_.written();
  if (primary_) primary_->advance();
}

void Replica::steer(const std::vector<const NodeInfo*>& ranked) {
  if (around_.disk.has_failed() || record().version() == 0) return;
  log_.trim(primary_ ? primary_->pinned() : log_.last(), around_.now);
  if (primary_) return primary_->steer(ranked);
  if (!is_in_sync(record(), around_.peers.own_disk())) return offer_copy();

  if (!is_primary_gone() || !has_company(ranked)) return primary_gone_since_.reset();
  if (!primary_gone_since_) primary_gone_since_ = around_.now;
  const auto delay = static_cast<int>(candidates_ahead(ranked)) * around_.tuning.rank_delay;
  if (around_.now >= std::max(promote_after_, *primary_gone_since_ + delay)) promote();
}

bool Replica::is_primary_gone() const {
  const DiskId primary{record().primary()};
  if (primary == around_.peers.own_disk()) return true;  // In an earlier boot.
  const Peer* peer = around_.peers.find(primary);
  return around_.peers.is_suspect(primary) || peer->boot > record().primary_boot();
}

// A node that reaches no other could not commit, and would only depose one that can.
bool Replica::has_company(const std::vector<const NodeInfo*>& ranked) const {
  const Peers& peers = around_.peers;
  if (!peers.is_available(peers.own_disk()) || peers.own_vitals().leaving()) return false;
  return record().in_sync_size() == 1 ||
         std::any_of(ranked.begin(), ranked.end(), [&](const NodeInfo* node) {
           return node != &peers.self() && peers.is_available({node->disk()});
         });
}

size_t Replica::candidates_ahead(const std::vector<const NodeInfo*>& ranked) const {
  const Peers& peers = around_.peers;
  const auto self = std::find(ranked.begin(), ranked.end(), &peers.self());
  return std::count_if(ranked.begin(), self, [&](const NodeInfo* node) {
    return is_in_sync(record(), {node->disk()}) && peers.is_available({node->disk()});
  });
}

// It adds no member, so each one in the new set has every committed entry.
void Replica::promote() {
  const Peers& peers = around_.peers;
  Record next = record();
  next.set_version(next.version() + 1);
  next.set_epoch(next.epoch() + 1);
  next.set_primary(peers.self().disk());
  next.set_primary_boot(peers.self().boot());

  std::vector<Holder> alive;
  std::copy_if(next.in_sync().begin(), next.in_sync().end(), std::back_inserter(alive),
               [&](const Holder& holder) { return !peers.is_suspect({holder.disk()}); });
  // If it would be left alone, it keeps the dead, and commits nothing until it has a learner.
  const bool keeps_self = !peers.is_suspect(peers.own_disk());
  if (keeps_self && alive.size() > 1) next.mutable_in_sync()->Assign(alive.begin(), alive.end());

  promote_after_ = around_.now + around_.tuning.resend;
  around_.outside.swap(next);
}

void Replica::offer_copy() {
  const Duration silence = around_.tuning.silence;
  if (log_.is_empty() || around_.now < std::max(offer_copy_at_, backup_.heard_at() + silence)) {
    return;
  }
  offer_copy_at_ = around_.now + silence;
  if (auto* message = around_.message_to({record().primary()}, shard_, {}, 0)) {
    message->mutable_may_drop();
  }
}

void Replica::flush(bool is_tick) {
  if (around_.disk.has_failed()) return;
  backup_.flush();
  if (primary_) primary_->flush(is_tick);
}

}  // namespace odeon::cluster
