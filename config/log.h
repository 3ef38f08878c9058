// The node's log, on standard error. Safe from any thread.
//
// A flood from one call site is cut short, and the next line that gets through says how many were
// left out. Control characters are spelled out, so users' text may be logged as it is.
#pragma once

#include <fmt/core.h>

#include <string_view>

namespace odeon::log {

enum class Level { kDebug, kInfo, kWarn, kError, kOff };

void set_level(Level level);
// Takes "debug", "info", "warn" or "error". False for anything else.
bool set_level(std::string_view name);

void write(Level level, fmt::string_view format, fmt::format_args args);

template <typename... Args>
void debug(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::kDebug, format, fmt::make_format_args(args...));
}

template <typename... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::kInfo, format, fmt::make_format_args(args...));
}

template <typename... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::kWarn, format, fmt::make_format_args(args...));
}

template <typename... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::kError, format, fmt::make_format_args(args...));
}

}  // namespace odeon::log
