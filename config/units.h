// Times, durations and sizes, and how people write them.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace odeon {

using Duration = std::chrono::milliseconds;
// The time of day. It may jump, so deadlines use `Instant`.
using Time = std::chrono::sys_time<Duration>;
using Instant = std::chrono::steady_clock::time_point;

constexpr size_t kKiB = 1024;
constexpr size_t kMiB = 1024 * kKiB;

// The real clocks. An entity asks its Turn, and a node's logic its World.
inline Time time_now() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }
inline Instant instant_now() { return std::chrono::steady_clock::now(); }

// Times are stored as milliseconds since 1970.
constexpr int64_t to_millis(Time time) { return time.time_since_epoch().count(); }
constexpr Time from_millis(int64_t millis) { return Time{Duration{millis}}; }

// Decimal digits and nothing else.
std::optional<uint64_t> parse_count(std::string_view text);
// "250ms", "10s", "15m", "12h" or "30d", in either case. At most 100 years.
std::optional<Duration> parse_duration(std::string_view text);
// "4096", "64KiB", "8MiB" or "2GiB", in either case.
std::optional<size_t> parse_size(std::string_view text);

}  // namespace odeon
