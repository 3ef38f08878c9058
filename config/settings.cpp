#include "config/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "config/ensure.h"
#include "config/text.h"

namespace odeon::config {
namespace {

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t at = 1; at <= to.size(); ++at) {
      const size_t replace = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({replace, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

std::string describe(Settings::Bounds bounds) {
  if (bounds.most == SIZE_MAX) return fmt::format("of at least {}", bounds.least);
  return fmt::format("from {} to {}", bounds.least, bounds.most);
}

bool take_within(std::optional<size_t> parsed, Settings::Bounds bounds, size_t& value) {
  if (!parsed || *parsed < bounds.least || *parsed > bounds.most) return false;
  value = *parsed;
  return true;
}

std::optional<Duration> positive_duration(std::string_view text) {
  const auto parsed = parse_duration(text);
  return parsed == Duration::zero() ? std::nullopt : parsed;
}

}  // namespace

void Settings::flag(const std::string& key, bool& value) {
  bind(key, {"true or false", [&value](std::string_view text) {
               const std::string word = lower_ascii(text);
               value = word == "true";
               return value || word == "false";
             }});
}

void Settings::count(const std::string& key, size_t& value, Bounds bounds) {
  bind(key, {"a whole number " + describe(bounds), [&value, bounds](std::string_view text) {
               return take_within(parse_count(text), bounds, value);
             }});
}

void Settings::size(const std::string& key, size_t& value, Bounds bounds) {
  bind(key, {fmt::format("a size such as 64KiB, 8MiB or 1GiB, {} bytes", describe(bounds)),
             [&value, bounds](std::string_view text) {
               return take_within(parse_size(text), bounds, value);
             }});
}

void Settings::duration(const std::string& key, Duration& value) {
  bind(key, {"a duration such as 500ms, 10s, 15m, 12h or 30d", [&value](std::string_view text) {
               const auto parsed = positive_duration(text);
               value = parsed.value_or(value);
               return parsed.has_value();
             }});
}

void Settings::duration(const std::string& key, std::optional<Duration>& value) {
  bind(key, {"forever, or a duration such as 15m, 12h or 30d", [&value](std::string_view text) {
               value = positive_duration(text);
               return value || lower_ascii(text) == "forever";
             }});
}

void Settings::text(const std::string& key, std::string& value) {
  bind(key, {"text that is not empty", [&value](std::string_view text) {
               value = text;
               return !text.empty();
             }});
}

void Settings::list(const std::string& key, std::vector<std::string>& value) {
  bind(key, {"a list", [&value](std::string_view text) {
               value = split(text, ',');
               return true;
             }});
}

void Settings::bind(const std::string& key, Binding binding) {
  ensure(bindings_.emplace(key, std::move(binding)).second, "a setting is bound twice");
}

void Settings::assign(std::string_view assignment) {
  const size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw Error{fmt::format("--set takes KEY=VALUE, not '{}'", assignment)};
  }
  set(trim(assignment.substr(0, equals)), assignment.substr(equals + 1));
}

void Settings::set(std::string_view key, std::string_view value) {
  const auto found = bindings_.find(lower_ascii(key));
  if (found == bindings_.end()) {
    throw Error{fmt::format("unknown setting '{}'; did you mean '{}'?", key,
                            nearest(lower_ascii(key), keys()))};
  }
  if (!found->second.take(trim(value))) {
    throw Error{fmt::format("{} must be {}, not '{}'", key, found->second.expected, value)};
  }
}

std::vector<std::string> Settings::keys() const {
  std::vector<std::string> keys;
  keys.reserve(bindings_.size());
  for (const auto& [key, binding] : bindings_) keys.push_back(key);
  return keys;
}

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
  // A key in the wrong table, or in none, is as likely as a slip of the finger.
  const auto leaf = [](std::string_view key) { return key.substr(key.rfind('.') + 1); };
  const auto distance = [&](std::string_view candidate) {
    return leaf(word) == leaf(candidate) ? 1 : 2 * edit_distance(word, candidate);
  };
  return *std::min_element(candidates.begin(), candidates.end(),
                           [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
}

}  // namespace odeon::config
