#include <fmt/core.h>

#include "actors/service/json_writer.h"
#include "cluster/wire_format.h"
#include "config/text.h"
#include "operations/backup/commands.h"
#include "operations/backup/folder.h"
#include "operations/backup/progress.h"
#include "runtime/client.h"
#include "runtime/standalone.h"
#include "storage/rocks_store.h"

namespace odeon::backup {
namespace {

struct Restored {
  std::string size;
  std::vector<Call> pending;
};

Restored copy_parts(const Folder& backup, storage::Store& store) {
  Restored restored;
  Progress progress{backup.plan().parts_size()};
  for (const Plan::Part& part : backup.plan().parts()) {
    backup.read(part, [&](const storage::Writes& piece) {
      progress.add_bytes(piece.size());
      if (!part.name().starts_with(kPendingPart)) return store.write({&piece, 1});
      piece.for_each([&](const storage::Write& write) {
        restored.pending.push_back(cluster::unpack(decode<cluster::ForwardedCall>(write.value)));
      });
    });
    progress.end_part();
  }
  restored.size = progress.size();
  return restored;
}

// The data belongs to no cluster now, and the next will count its epochs afresh.
void forget_epochs(storage::Store& store) {
  storage::Writes writes;
  for (ShardId shard; shard.value < kShards; shard = shard.next()) {
    const Index applied = read_applied(store, shard).index;
    if (applied > Index{}) write_applied(writes, shard, {applied, {}});
  }
  store.write({&writes, 1});
}

// A node would drop a write that has been pending for a day, so they are decided here, where it is
// still known for sure which have had their turn.
void decide(std::vector<Call> pending, storage::Store& store, const Kinds& kinds) {
  std::erase_if(pending,
                [&](const Call& call) { return runtime::Activation::has_had_turn(store, call); });
  if (pending.empty()) return;
  runtime::Runtime::Options options;
  options.limits.timers_per_tick = 0;
  runtime::Runtime runtime{kinds, store, options};
  runtime::Client client{runtime};
  runtime.start([](const auto& world) { return std::make_unique<runtime::Standalone>(world); });
  std::optional<Refusal> failure;
  for (Call& call : pending) {
    const Answer answer = client.call(std::move(call)).get();
    if (!answer.body && answer.body.error().status() >= FAULT) failure = answer.body.error();
  }
  runtime.stop();
  if (failure) throw storage::Error{"a pending write could not be made: " + failure->detail()};
}

}  // namespace

void restore(const std::filesystem::path& folder, const storage::DataDirectory& directory,
             const Kinds& kinds) {
  directory.check_unused();
  const Folder backup{folder};
  std::string size;
  directory.create([&] {
    const auto store = storage::open_rocks_store(directory.database());
    Restored restored = copy_parts(backup, *store);
    size = restored.size;
    forget_epochs(*store);
    decide(std::move(restored.pending), *store, kinds);
    if (backup.secret()) directory.write(storage::kSecretFile, *backup.secret());
  });

  fmt::print("Restored {} to {}, as of {}.\n", size, printable(directory.path().string()),
             time_text(from_millis(backup.plan().taken_at())));
  if (backup.secret()) return;
  fmt::print("Start it with the old ODEON_AUTH_SECRET, or the old tokens will be refused.\n");
}

}  // namespace odeon::backup
