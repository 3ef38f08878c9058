// The checks on all of a problem but its tests.
#pragma once

#include "actors/judge/languages/language.h"
#include "actors/judge/problems/problem.pb.h"
#include "runtime/result.h"

namespace odeon::judge {

// Also fills in the defaults.
Result<void> check_head(ProblemHead& head, const Languages& languages);
Result<Level> level_named(std::string_view name);
Result<void> check_blob(const Blob& blob, size_t most_bytes, std::string_view name);

// None for a name that is not that of a picture which pages may show.
std::optional<std::string_view> image_type(std::string_view name);
bool is_plain_file_name(std::string_view name);

constexpr size_t kMaxImageBytes = 8 * kMiB;

}  // namespace odeon::judge
