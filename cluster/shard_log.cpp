#include "cluster/shard_log.h"

#include "config/ensure.h"
#include "runtime/codec.h"

namespace odeon::cluster {
namespace {

using storage::Space;

constexpr int kStretches = 8;

}  // namespace

std::string ShardLog::make_entry(Epoch epoch, std::string_view writes) {
  std::string entry;
  entry.reserve(storage::kNumberSize + writes.size());
  storage::append_number(entry, epoch.value);
  return entry.append(writes);
}

ShardLog::ShardLog(ShardId shard, const storage::Reader& store, Disk& disk, const Tuning& tuning)
    : shard_{shard}, store_{store}, disk_{disk}, tuning_{tuning} {
  const Position applied = read_applied(store, shard);
  const auto stored = store.get(storage::key_in(shard, Space::kReplica));
  if (!stored) {  // The shard is new here, or was last served with no cluster and no log.
    start_at(applied);
    return;
  }
  decode_into(state_, *stored);
  applied_ = applying_ = committed_ = tail_base_ = applied.index;
  store.scan({key(applied_.next()), key({UINT64_MAX})}, storage::Order::kAscending,
             [&](std::string_view at, std::string_view entry) {
               if (at != key(last().next())) throw storage::Corruption{"a shard's log has a gap"};
               tail_.emplace_back(entry);
               return true;
             });
  durable_ = last();
  if (is_installing()) wipe();
}

Epoch ShardLog::epoch_at(Index index) const {
  ensure(index >= base() && index <= last(), "the log has no such entry");
  const auto run = std::find_if(state_.runs().rbegin(), state_.runs().rend(),
                                [&](const auto& one) { return one.index() <= index.value; });
  return {run->epoch()};
}

bool ShardLog::holds(Position position) const {
  // Every primary has every committed entry.
  if (position.index <= committed_) return true;
  return position.index <= last() && epoch_at(position.index) == position.epoch;
}

void ShardLog::read(Index first, const std::function<bool(std::string_view)>& visit) const {
  ensure(first > base(), "that entry has been trimmed");
  bool more = true;
  if (first <= tail_base_) {
    store_.scan({key(first), key(tail_base_.next())}, storage::Order::kAscending,
                [&](std::string_view at, std::string_view entry) {
                  if (at != key(first)) throw storage::Corruption{"a shard's log has a gap"};
                  first = first.next();
                  return more = visit(entry);
                });
  }
  for (; more && first <= last(); first = first.next()) {
    more = visit(tail_.at(first.value - tail_base_.value - 1));
  }
}

void ShardLog::append(std::string entry) {
  const Index index = last().next();
  if (const Epoch epoch = epoch_of(entry); epoch != epoch_at(last())) {
    ReplicaState::Run& run = *state_.add_runs();
    run.set_index(index.value);
    run.set_epoch(epoch.value);
    save();
  }
  disk_.writes().put(key(index), entry);
  tail_.push_back(std::move(entry));
  note_change();
}

void ShardLog::truncate_after(Index index) {
  ensure(index >= committed_, "a committed entry was to be truncated");
  if (index >= last()) return;
  disk_.writes().erase(storage::Range{key(index.next()), key(last().next())});
  tail_.resize(index.value - tail_base_.value);
  while (state_.runs().rbegin()->index() > index.value) state_.mutable_runs()->RemoveLast();
  durable_ = std::min(durable_, index);
  for (Step& step : steps_) step.last = std::min(step.last, index);
  save();
}

void ShardLog::apply() {
  if (applying_ == committed_) return;
  for (; applying_ < committed_; applying_ = applying_.next()) {
    const std::string_view entry = tail_.at(applying_.value - tail_base_.value);
    disk_.writes().append(entry.substr(storage::kNumberSize));
    open_stretch_bytes_ += entry.size();
  }
  write_applied(disk_.writes(), shard_, {applying_, epoch_at(applying_)});
  note_change();
}

void ShardLog::trim(Index pinned, Instant now) {
  const bool is_due = stretches_.empty() ||
                      open_stretch_bytes_ >= tuning_.kept_log_bytes / kStretches ||
                      now - stretches_.back().closed_at >= tuning_.kept_log_time / kStretches;
  if (is_due && applying_ > (stretches_.empty() ? base() : stretches_.back().last)) {
    kept_bytes_ += open_stretch_bytes_;
    stretches_.push_back({applying_, std::exchange(open_stretch_bytes_, 0), now});
  }

  Index through = base();
  for (; !stretches_.empty(); stretches_.pop_front()) {
    const Stretch& oldest = stretches_.front();
    const bool is_wanted =
        kept_bytes_ <= tuning_.kept_log_bytes && now - oldest.closed_at < tuning_.kept_log_time;
    if (is_wanted || oldest.last > std::min(pinned, applied_)) break;
    through = oldest.last;
    kept_bytes_ -= oldest.bytes;
  }
  if (through == base()) return;
  disk_.writes().erase(storage::Range{key(base().next()), key(through.next())});
  state_.set_base(through.value);
  auto& runs = *state_.mutable_runs();
  while (runs.size() > 1 && runs[1].index() <= through.value) runs.erase(runs.begin());
  save();
}

void ShardLog::written() {
  for (; !steps_.empty() && disk_.is_durable(steps_.front().ticket); steps_.pop_front()) {
    durable_ = steps_.front().last;
    applied_ = steps_.front().applied;
  }
  for (; tail_base_ < applied_; tail_base_ = tail_base_.next()) tail_.pop_front();
}

void ShardLog::remember(const Record& record) {
  *state_.mutable_record() = record;
  save();
}

void ShardLog::promise(Epoch epoch, uint64_t session) {
  state_.set_epoch(epoch.value);
  state_.set_session(session);
  save();
}

void ShardLog::begin_install() {
  wipe();
  state_.set_installing(true);
  save();
}

void ShardLog::install(std::string_view writes) {
  disk_.writes().append(writes);
  note_change();
}

void ShardLog::end_install(Position position) {
  start_at(position);
  applied_ = durable_ = {};  // Until the disk says otherwise.
  write_applied(disk_.writes(), shard_, position);
  save();
}

void ShardLog::wipe() {
  if (is_empty()) return;
  disk_.writes().erase(storage::prefixed(storage::key_in(shard_, Space::kLog)));
  disk_.writes().erase(storage::shard_state(shard_));
  start_at({});
  save();
}

void ShardLog::start_at(Position position) {
  applied_ = applying_ = committed_ = durable_ = tail_base_ = position.index;
  tail_.clear();
  steps_.clear();
  stretches_.clear();
  kept_bytes_ = open_stretch_bytes_ = 0;
  state_.set_installing(false);
  state_.set_base(position.index.value);
  state_.clear_runs();
  ReplicaState::Run& run = *state_.add_runs();
  run.set_index(position.index.value);
  run.set_epoch(position.epoch.value);
}

std::string ShardLog::key(Index index) const {
  std::string key = storage::key_in(shard_, Space::kLog);
  storage::append_number(key, index.value);
  return key;
}

void ShardLog::save() {
  disk_.writes().put(storage::key_in(shard_, Space::kReplica), state_.SerializeAsString());
  note_change();
}

void ShardLog::note_change() {
  ticket_ = disk_.ticket();
  if (!steps_.empty() && steps_.back().ticket == ticket_) steps_.pop_back();
  steps_.push_back({ticket_, last(), applying_});
}

}  // namespace odeon::cluster
