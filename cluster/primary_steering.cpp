// How a primary moves its shard toward where placement wants it: it grows a learner into the set,
// shrinks the set by those that are gone or not wanted, and then offers the shard to a better node.

#include "cluster/primary.h"
#include "config/log.h"

namespace odeon::cluster {
namespace {

// Once a shard has had this many replicas, it never commits on fewer.
constexpr size_t kLeastReplicas = 2;

template <typename Range>
bool contains(const Range& range, DiskId disk) {
  return std::find(range.begin(), range.end(), disk) != range.end();
}

}  // namespace

void Primary::steer(const std::vector<const NodeInfo*>& ranked) {
  wanted_.clear();
  for (const NodeInfo* node : ranked) {
    if (wanted_.size() < around_.tuning.replicas && !node->draining()) {
      wanted_.push_back({node->disk()});
    }
  }
  is_settled_ = false;
  check_for_stall();
  choose_learners(ranked);

  // A swap with no answer may yet succeed, so it is sent until the record is seen to have moved.
  if (proposal_ && around_.now >= propose_again_at_) {
    propose_again_at_ = around_.now + around_.tuning.resend;
    around_.outside.swap(*proposal_);
  }
  if (hand_over_) return hand_over();
  if (proposal_) return;

  const std::vector<Holder> set = best_set();
  const auto is_in_record = [&](const Holder& one) { return is_member({one.disk()}); };
  const size_t members = log_.record().in_sync_size();
  const bool is_same = set.size() == members && std::all_of(set.begin(), set.end(), is_in_record);
  if (!is_same && set.size() >= kLeastReplicas) return propose(set);
  if (!takes_calls() || followers_.size() + 1 != members) return;

  const auto better = better_primary();
  is_settled_ = !better && is_same;
  if (!better || around_.now < hand_over_after_) return;
  if (around_.allowance.hand_overs == Allowance::kMaxHandOvers) return;
  ++around_.allowance.hand_overs;
  hand_over_ = HandOver{*better, around_.now, around_.now + around_.tuning.fallback_patience};
}

void Primary::choose_learners(const std::vector<const NodeInfo*>& ranked) {
  const Peers& peers = around_.peers;
  size_t healthy = 1;
  for (const auto& [disk, tracked] : followers_) {
    healthy += is_member(disk) && !peers.is_suspect(disk) ? 1 : 0;
  }

  std::vector<DiskId> learners;
  const auto consider = [&](const NodeInfo& node) {
    const DiskId disk{node.disk()};
    if (is_member(disk) || !peers.is_available(disk) || contains(learners, disk)) return;
    learners.push_back(disk);
    const auto known = followers_.find(disk);
    if (known == followers_.end() || known->second.follower->is_lost()) {
      enrol(holder_of(node), log_.last());
    }
  };
  for (const NodeInfo* node : ranked) {
    if (contains(wanted_, {node->disk()})) consider(*node);
  }
  // A shard that cannot commit takes any node that there is.
  for (const NodeInfo* node : ranked) {
    if (healthy + learners.size() < kLeastReplicas) consider(*node);
  }

  const size_t dropped = std::erase_if(followers_, [&](const auto& entry) {
    return !is_member(entry.first) && !contains(learners, entry.first);
  });
  for (const DiskId disk : learners) {
    Tracked& learner = followers_.at(disk);
    if (!learner.required_from && learner.follower->is_streaming()) {
      learner.required_from = log_.last();
    }
  }
  if (dropped > 0) advance();
}

std::vector<Holder> Primary::best_set() const {
  const Peers& peers = around_.peers;
  std::vector<Holder> set{holder_of(peers.self())};
  for (const auto& [disk, tracked] : followers_) {
    // The whole log as of then, and not just to the commit mark: the rest may be committed since.
    const bool has_caught_up =
        tracked.required_from && tracked.follower->matched() >= *tracked.required_from;
    if (is_member(disk) ? !peers.is_suspect(disk) : has_caught_up) set.push_back(tracked.holder);
  }

  const auto is_unwanted = [&](const Holder& one) { return !contains(wanted_, {one.disk()}); };
  const size_t wanted_in_set = set.size() - std::count_if(set.begin(), set.end(), is_unwanted);
  if (wanted_in_set == wanted_.size() && wanted_in_set >= kLeastReplicas) {
    set.erase(std::remove_if(set.begin() + 1, set.end(), is_unwanted), set.end());
  }
  return set;
}

void Primary::propose(const std::vector<Holder>& set) {
  proposal_ = log_.record();
  proposal_->set_version(proposal_->version() + 1);
  proposal_->mutable_in_sync()->Assign(set.begin(), set.end());
  propose_again_at_ = around_.now + around_.tuning.resend;
  around_.outside.swap(*proposal_);
}

void Primary::on_record() {
  proposal_.reset();
  // One that has left the set is then no more than a learner, and the next steer() may drop it.
  for (auto& [disk, tracked] : followers_) {
    if (is_member(disk)) tracked.required_from.reset();
  }
  advance();
}

std::optional<DiskId> Primary::better_primary() const {
  const Peers& peers = around_.peers;
  const bool must_leave = peers.own_vitals().leaving();
  const auto is_fit = [&](DiskId disk) {
    const Peer* peer = peers.find(disk);
    return peer != nullptr && is_member(disk) && peers.is_available(disk) &&
           !peer->vitals.leaving();
  };
  for (const DiskId disk : wanted_) {
    if (disk == peers.own_disk() && !must_leave) return std::nullopt;
    if (is_fit(disk)) return disk;
  }
  for (const auto& [disk, tracked] : followers_) {
    if (must_leave && is_fit(disk)) return disk;
  }
  return std::nullopt;
}

// The offer is made once every call has been answered, so that none ends as "outcome unknown".
void Primary::hand_over() {
  if (around_.now >= hand_over_->give_up_at) {
    log::warn("shard {} could not be handed over, and is served here again", shard_.value);
    hand_over_after_ = around_.now + 5 * around_.tuning.silence;
    return end_hand_over();
  }
  if (around_.host.has_calls(shard_) || around_.now < hand_over_->offer_at) return;
  hand_over_->offer_at = around_.now + around_.tuning.resend;
  has_offered_ = true;
  if (auto* message = around_.message_to(hand_over_->to, shard_, epoch_, 0)) {
    message->mutable_take_over();
  }
}

void Primary::end_hand_over() {
  if (hand_over_) --around_.allowance.hand_overs;
  hand_over_.reset();
}

void Primary::check_for_stall() {
  const bool is_blocked = std::any_of(followers_.begin(), followers_.end(), [&](const auto& entry) {
    return is_member(entry.first) && around_.peers.is_suspect(entry.first);
  });
  if (!is_blocked) blocked_since_.reset();
  if (is_blocked && !blocked_since_) blocked_since_ = around_.now;
  is_stalled_ = is_blocked && around_.now - *blocked_since_ >= around_.tuning.stall;
}

}  // namespace odeon::cluster
