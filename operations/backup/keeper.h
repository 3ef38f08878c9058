// One node's part in backups: it takes its snapshots in step with the others, and keeps them while
// they are read. Its commands come to the node's agent.
#pragma once

#include <mutex>
#include <thread>

#include "operations/backup/backup.pb.h"
#include "runtime/cut.h"
#include "runtime/runtime.h"

namespace odeon::backup {

class Keeper {
 public:
  // The longest that messages between entities are held up.
  static constexpr Duration kMaxPause = std::chrono::seconds{5};
  // A snapshot keeps the disk from being freed, so one that no one reads is given up.
  static constexpr Duration kMaxIdle = std::chrono::minutes{2};
  static constexpr size_t kMaxBackups = 4;

  Keeper(const storage::Store& store, runtime::Runtime& runtime, bool is_clustered,
         runtime::Desk& agent);

 private:
  struct Kept {
    std::vector<ShardId> shards;
    // From before any node's state, so that a write that is decided meanwhile is in one of them.
    std::shared_ptr<const storage::Reader> pending;
    std::shared_ptr<const storage::Reader> state;
    Instant used_at = instant_now();
  };

  Result<Paused> on(const Pause& request);
  Result<Nothing> on(const TakeSnapshot& request);
  Result<Nothing> on(const Resume& request);
  Result<Piece> on(const ReadPiece& request);
  Result<Nothing> on(const Release& request);

  Result<Kept*> find(const std::string& id);
  Result<void> settle(const std::string& id);
  void end_cut(const std::string& id);

  const storage::Store& store_;
  runtime::Runtime& runtime_;
  // With no cluster, any snapshot is of all shards at one moment, so nothing is paused.
  bool is_clustered_;
  std::optional<runtime::Cut> cut_;  // Used only inside the node's actor.
  std::string cut_id_;

  std::mutex mutex_;
  std::map<std::string, Kept> kept_;
  std::jthread tidier_;
};

}  // namespace odeon::backup
