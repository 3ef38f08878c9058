#include "runtime/roll_call.h"

namespace odeon::runtime {
namespace {

using storage::Space;

// No Protobuf message is encoded so.
constexpr std::string_view kUnfinished = "\xff";
// Each entity costs a seek on the host's thread.
constexpr size_t kMaxRound = 64;

}  // namespace

RollCall::RollCall(const storage::Reader& store, ShardId shard, const Kinds& kinds,
                   storage::Writes& entry)
    : store_{store} {
  for (const auto& [name, kind] : kinds.all()) {
    if (kind.notice_command.empty()) continue;
    std::string record_key = storage::key_in(shard, Space::kRollCall) + name;
    if (store.get(record_key).value_or("") == kind.notice_body) continue;
    entry.put(record_key, kUnfinished);
    owed_.push_back({std::move(record_key),
                     {kind.notice_command, kind.notice_body},
                     storage::prefixed(storage::key_in(shard, Space::kEntity) + name + '\0')});
  }
}

std::vector<std::pair<EntityId, Work>> RollCall::take(size_t most, storage::Writes& entry) {
  std::vector<std::pair<EntityId, Work>> round;
  if (owed_.empty() || running_ > 0) return round;
  Owed& owed = owed_.back();

  for (bool found = true; found && round.size() < std::min(most, kMaxRound);) {
    std::string prefix;
    store_.scan(owed.rest, storage::Order::kAscending, [&](std::string_view key, auto /*value*/) {
      const EntityId entity = EntityId::decode(key.substr(storage::kSpacePrefixSize));
      prefix = key.substr(0, storage::kSpacePrefixSize + entity.encoded().size());
      round.emplace_back(entity, owed.notice);
      return false;
    });
    found = !prefix.empty();
    if (found) owed.rest.begin = storage::prefixed(prefix).end;
  }

  running_ = round.size();
  if (round.empty()) {
    entry.put(owed.record_key, owed.notice.body);
    owed_.pop_back();
  }
  return round;
}

}  // namespace odeon::runtime
