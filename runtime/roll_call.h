// Brings a kind's notice to every stored entity of that kind in one shard. See Kinds::notify.
//
// Only the start and the end are recorded, so a roll call that is interrupted starts again.
#pragma once

#include <vector>

#include "runtime/entity.h"
#include "runtime/job.h"

namespace odeon::runtime {

class RollCall {
 public:
  // Records the start in `entry`, ahead of any turn that runs under the new setting.
  RollCall(const storage::Reader& store, ShardId shard, const Kinds& kinds, storage::Writes& entry);

  // The next few entities, once the last few have had their turns. `entry` is the open one.
  std::vector<std::pair<EntityId, Work>> take(size_t most, storage::Writes& entry);
  void finish(size_t turns) { running_ -= turns; }

 private:
  struct Owed {
    std::string record_key;
    Notice notice;
    storage::Range rest;
  };

  const storage::Reader& store_;
  std::vector<Owed> owed_;
  size_t running_ = 0;
};

}  // namespace odeon::runtime
