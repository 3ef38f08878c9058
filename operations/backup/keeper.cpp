#include "operations/backup/keeper.h"

#include <boost/algorithm/hex.hpp>

#include "actors/service/secrets.h"
#include "config/base64.h"
#include "config/periodic.h"
#include "operations/backup/piece.h"

namespace odeon::backup {
namespace {

using Progress = runtime::Cut::Progress;

constexpr Duration kLook{2};

Refused disturbed(std::string detail) {
  return refuse(UNAVAILABLE, "backup_disturbed", std::move(detail));
}

// A cursor is a key in hexadecimal. Any other text gives no key.
std::string key_in(const std::string& cursor) {
  try {
    return boost::algorithm::unhex(cursor);
  } catch (const boost::algorithm::hex_decode_error&) {
    return {};
  }
}

Result<Piece> read_piece(const storage::Reader& snapshot, storage::Range range,
                         const std::string& cursor) {
  if (!cursor.empty()) {
    const std::string key = key_in(cursor);
    if (key < range.begin || key >= range.end) return invalid("cursor is not one of this part");
    range.begin = key;
  }
  Piece piece;
  storage::Writes writes;
  snapshot.scan(range, storage::Order::kAscending, [&](auto key, auto value) {
    writes.size() < kPieceBytes ? writes.put(key, value) : piece.set_next_cursor(to_hex(key));
    return !piece.has_next_cursor();
  });
  piece.set_data(to_base64(pack(writes)));
  return piece;
}

}  // namespace

Keeper::Keeper(const storage::Store& store, runtime::Runtime& runtime, bool is_clustered,
               runtime::Desk& agent)
    : store_{store}, runtime_{runtime}, is_clustered_{is_clustered} {
  const auto take = [this](const auto& request) {
    const std::lock_guard lock{mutex_};
    return on(request);
  };
  agent.on<Pause>(take);
  agent.on<TakeSnapshot>(take);
  agent.on<Resume>(take);
  agent.on<ReadPiece>(take);
  agent.on<Release>(take);

  tidier_ = every(kMaxIdle / 8, "odeon-backups", [this](const std::stop_token& /*stop*/) {
    const std::lock_guard lock{mutex_};
    std::erase_if(kept_, [](auto& one) { return instant_now() - one.second.used_at > kMaxIdle; });
  });
}

Result<Paused> Keeper::on(const Pause& request) {
  Kept kept;
  if (is_clustered_) {
    runtime_.visit_host([&](runtime::Host& host) {
      if (host.is_mail_paused()) return;
      kept.shards = cut_.emplace(host, kMaxPause).shards();
      cut_id_ = request.id();
    });
    if (cut_id_ != request.id()) return disturbed("another backup is beginning");
  } else {
    for (ShardId shard; shard.value < kShards; shard = shard.next()) kept.shards.push_back(shard);
  }
  kept.pending = store_.snapshot();
  Paused paused;
  for (const ShardId shard : kept.shards) paused.add_shards(shard.value);
  kept_[request.id()] = std::move(kept);
  if (kept_.size() > kMaxBackups) {
    kept_.erase(std::ranges::min_element(kept_, {}, [](auto& one) { return one.second.used_at; }));
  }
  return paused;
}

Result<Nothing> Keeper::on(const TakeSnapshot& request) {
  return settle(request.id()).and_then([&] { return find(request.id()); }).map([&](Kept* kept) {
    kept->state = store_.snapshot();
    return Nothing{};
  });
}

Result<Nothing> Keeper::on(const Resume& request) {
  const Result<void> settled = settle(request.id());
  end_cut(request.id());
  return settled.map([] { return Nothing{}; });
}

Result<Piece> Keeper::on(const ReadPiece& request) {
  return find(request.id()).and_then([&](const Kept* kept) -> Result<Piece> {
    if (request.part().starts_with(kPendingPart)) {
      const std::string prefix = storage::key_in(storage::kNoShard, storage::Space::kPending);
      return read_piece(*kept->pending, storage::prefixed(prefix), request.cursor());
    }
    for (const ShardId shard : kept->shards) {
      if (!kept->state || shard_part(shard) != request.part()) continue;
      return read_piece(*kept->state, storage::shard_state(shard), request.cursor());
    }
    return not_found("that node has no such part of the backup");
  });
}

Result<Nothing> Keeper::on(const Release& request) {
  end_cut(request.id());
  kept_.erase(request.id());
  return {};
}

Result<Keeper::Kept*> Keeper::find(const std::string& id) {
  const auto found = kept_.find(id);
  if (found == kept_.end()) {
    return not_found("there is no such backup: its node has restarted, or it was left too long");
  }
  found->second.used_at = instant_now();
  return &found->second;
}

Result<void> Keeper::settle(const std::string& id) {
  if (!is_clustered_) return {};
  if (cut_id_ != id) return disturbed("another backup is beginning");
  runtime_.post_and_wait([&] { cut_->settle(); });
  Progress progress = Progress::kSettling;
  for (; progress == Progress::kSettling; std::this_thread::sleep_for(kLook)) {
    runtime_.post_and_wait([&] { progress = cut_->progress(); });
  }
  if (progress == Progress::kSettled) return {};
  return disturbed("a shard changed its owner, or could not commit, as the backup began");
}

void Keeper::end_cut(const std::string& id) {
  if (cut_id_ != id) return;
  runtime_.post_and_wait([&] { cut_->end(); });
  cut_id_.clear();
}

}  // namespace odeon::backup
