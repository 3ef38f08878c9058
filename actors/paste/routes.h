// The pastebin's routes, and what they share on one node.
#pragma once

#include <atomic>

#include "actors/paste/hit_counter.h"
#include "actors/paste/paste.pb.h"
#include "actors/service/api.h"
#include "actors/service/rate_limiter.h"
#include "actors/service/read_cache.h"

namespace odeon::paste {

// docs/paste.md says what each means.
struct Options {
  size_t max_bytes = kMiB;
  size_t max_total_bytes = 10 * kKiB * kMiB;
  size_t disk_reserve_bytes = 256 * kMiB;
  size_t cache_bytes = 32 * kMiB;
  size_t misses_per_minute = 60;
  std::optional<Duration> max_age;
  bool token_to_create = false;
  bool token_to_read = false;
  std::string public_url;
};

// How long a copy of a paste is served, and so how long a deletion takes.
constexpr Duration kCopyLife{500};

struct Desk {
  explicit Desk(const Options& chosen);

  // Nothing that tells whether a link is in use is answered until this allows it. Whoever has tried
  // too many unused links is refused either way, so guesses made in parallel learn nothing.
  Result<void> reveal(const Request& request, bool is_found);

  const Options options;
  ReadCache<Contents> copies;
  HitCounter hits;
  RateLimiter misses;
  std::atomic<bool> is_disk_low = false;
};

void declare_creating(Api& api, Desk& desk);
void declare_reading(Api& api, Desk& desk);
void declare_deleting(Api& api, Desk& desk);
void declare_table(Api& api);

Refused no_such_paste();
// The link that the query names as `shortlink`. None if it is not of the form of one.
Result<std::optional<uint64_t>> link_in_query(const Request& request);

}  // namespace odeon::paste
