// A part of a backup is a row of pieces. Each is one Zstandard frame, with its own checksum, of
// some keys and values in order, encoded as storage::Writes.
#pragma once

#include <functional>
#include <istream>

#include "config/units.h"
#include "storage/writes.h"

namespace odeon::backup {

// A piece ends with the value that takes it past this.
constexpr size_t kPieceBytes = 4 * kMiB;

// The names of parts.
std::string shard_part(ShardId shard);
constexpr std::string_view kPendingPart = "pending";

std::string pack(const storage::Writes& writes);
// Visits each piece in `frames`. Throws storage::Corruption if one is damaged or cut short.
void unpack(std::istream& frames, const std::function<void(const storage::Writes&)>& visit);

}  // namespace odeon::backup
