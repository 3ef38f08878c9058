// One active entity: its object, its snapshot and its unapplied writes. It runs turns and says what
// they did. It neither waits nor sends, so it is the same inside a CAF actor and inside a test.
#pragma once

#include <memory>

#include "runtime/entity.h"
#include "runtime/job.h"
#include "runtime/overlay.h"

namespace odeon::runtime {

constexpr Duration kRetryWindow = std::chrono::hours{24};

class Activation {
 public:
  // A job ends after this much, so that one busy entity shares its thread and its shard's log.
  static constexpr size_t kMaxJobTurns = 256;
  static constexpr size_t kMaxJobBytes = 512 * kKiB;
  // A timer or a message that throws this often is set aside.
  static constexpr int kAttempts = 3;

  // Nothing is read before the first job. `kind` is null if this node has no such kind, and then
  // every turn fails.
  Activation(EntityId entity, ActivationNumber number, const Kind* kind,
             std::shared_ptr<const storage::Reader> store);

  Outcome run(Job job);

  // Whether the store remembers the call's key, even from before kRetryWindow.
  static bool has_had_turn(const storage::Reader& store, const Call& call);

 private:
  // The job that is running.
  struct Progress {
    Outcome outcome;
    Time now;
    uint64_t random_state = 0;
    size_t reply_bytes = 0;
    bool snapshot_changed = false;
  };

  void take(Progress& job, const Call& call);
  void take(Progress& job, const DueTimer& due);
  void take(Progress& job, const ArrivedLetter& arrived);
  void take(Progress& job, const Notice& notice);

  // Runs `body(Turn&)` as one turn. If it throws, undoes it and returns the error.
  template <typename Body>
  std::optional<std::string> attempt(Progress& job, Mode mode, Body body);
  // Runs a command that has no caller to hear of a failure, or else sets it aside.
  void persevere(Progress& job, const std::string& command, const std::string& body);

  void load(Turn& turn);
  std::string inspect();
  Result<std::string> dispatch(Turn& turn, std::string_view command, std::string_view body);
  Result<std::string> dispatch_once(Turn& turn, const Call& call);

  EntityId id_;
  ActivationNumber number_;
  const Kind* kind_;
  std::shared_ptr<const storage::Reader> store_;
  Overlay overlay_;
  std::optional<std::string> snapshot_;  // As of the last turn that did not throw.
  std::unique_ptr<AnyEntity> entity_;    // Made again from the snapshot after a throw.
};

}  // namespace odeon::runtime
