#include "config/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <atomic>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "config/text.h"
#include "config/units.h"

namespace odeon::log {
namespace {

constexpr int kLinesInWindow = 10;
constexpr auto kWindow = std::chrono::seconds{10};

std::atomic<Level> threshold = Level::kInfo;

// The lines from one call site, which is known by the address of its format string.
struct Site {
  Instant window_end;
  int written = 0;
  size_t left_out = 0;
};

struct Log {
  Log() {
    output.set_level(spdlog::level::debug);
    output.set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
  }

  std::mutex mutex;
  spdlog::logger output{"odeon", std::make_shared<spdlog::sinks::stderr_sink_st>()};
  std::unordered_map<const char*, Site> sites;
};

}  // namespace

void set_level(Level level) { threshold = level; }

bool set_level(std::string_view name) {
  constexpr std::array<std::string_view, 4> kNames{"debug", "info", "warn", "error"};
  for (size_t level = 0; level < kNames.size(); ++level) {
    if (kNames[level] != lower_ascii(name)) continue;
    set_level(static_cast<Level>(level));
    return true;
  }
  return false;
}

void write(Level level, fmt::string_view format, fmt::format_args args) {
  if (level < threshold) return;
  static Log log;
  const std::lock_guard lock{log.mutex};

  Site& site = log.sites[format.data()];
  if (const Instant now = instant_now(); now >= site.window_end) {
    site.window_end = now + kWindow;
    site.written = 0;
  }
  if (threshold != Level::kDebug && site.written == kLinesInWindow) {
    ++site.left_out;
    return;
  }
  ++site.written;

  std::string line = printable(fmt::vformat(format, args));
  if (site.left_out > 0) {
    line += fmt::format(" ({} lines like this were left out)", std::exchange(site.left_out, 0));
  }
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                               spdlog::level::err};
  log.output.log(kLevels.at(static_cast<size_t>(level)), spdlog::string_view_t{line});
}

}  // namespace odeon::log
