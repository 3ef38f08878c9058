#pragma once

#include <span>
#include <vector>

#include "storage/writes.h"

namespace odeon::storage {

// Fewer writes that do the same as `group`, if they are applied atomically. Each key has only its
// last, and a letter that is stored and erased again has none. They are in the order of their keys,
// in which a memtable takes them fastest, but none passes the erasure of a range.
std::vector<Write> net_effect(std::span<const Writes> group);

}  // namespace odeon::storage
