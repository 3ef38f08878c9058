#include "runtime/position.h"

namespace odeon {

Position read_applied(const storage::Reader& store, ShardId shard) {
  const auto stored = store.get(storage::key_in(shard, storage::Space::kApplied));
  if (!stored) return {};
  return {{storage::read_number(*stored)},
          {storage::read_number(std::string_view{*stored}.substr(storage::kNumberSize))}};
}

void write_applied(storage::Writes& writes, ShardId shard, Position position) {
  std::string value;
  storage::append_number(value, position.index.value);
  storage::append_number(value, position.epoch.value);
  writes.put(storage::key_in(shard, storage::Space::kApplied), value);
}

}  // namespace odeon
