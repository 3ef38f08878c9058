#include "actors/paste/routes.h"

#include <fmt/core.h>

#include "actors/paste/link.h"

namespace odeon::paste {

Desk::Desk(const Options& chosen)
    : options{chosen},
      copies{kCopyLife, options.cache_bytes},
      misses{options.misses_per_minute, std::chrono::minutes{1}, options.misses_per_minute,
             fmt::format("more than {} unknown links a minute from this address",
                         options.misses_per_minute)} {}

Result<void> Desk::reveal(const Request& request, bool is_found) {
  if (request.limits_rate()) {
    auto allowed = is_found ? misses.check(request.address(), instant_now())
                            : misses.take(request.address(), instant_now());
    if (!allowed) return allowed;
  }
  if (is_found) return {};
  return no_such_paste();
}

Refused no_such_paste() { return not_found("no paste has this link; it may have expired"); }

Result<std::optional<uint64_t>> link_in_query(const Request& request) {
  const auto text = request.query("shortlink");
  if (!text) return invalid("shortlink is required");
  return parse_link(*text);
}

}  // namespace odeon::paste
