#include "actors/bridge/route_table.h"

#include <algorithm>
#include <boost/url/parse.hpp>

#include "actors/service/unicode.h"
#include "config/ensure.h"
#include "config/text.h"

namespace odeon::bridge {
namespace {

// Patterns are sorted by this, so that a request looks only at those that start as it does.
constexpr auto kFirstWord = [](const auto& pattern) {
  return pattern.is_last_resort() ? std::string_view{} : std::string_view{pattern.segments[0].text};
};

}  // namespace

Result<Target> Target::parse(std::string_view text) {
  const auto url = boost::urls::parse_origin_form(text);
  if (!url) return invalid("the path must start with / and be percent-encoded");
  Target target;
  const auto segments = url->segments();
  target.segments.reserve(segments.size());
  for (std::string segment : segments) {
    if (!is_utf8(segment)) return invalid("the path is not valid UTF-8");
    target.segments.push_back(std::move(segment));
  }
  for (auto parameter : url->params()) {
    if (!is_utf8(parameter.key) || !is_utf8(parameter.value)) {
      return invalid("the query is not valid UTF-8");
    }
    target.query.emplace_back(std::move(parameter.key), std::move(parameter.value));
  }
  return target;
}

std::optional<std::string_view> Target::parameter(std::string_view name) const {
  return find_value(query, name);
}

RouteTable::RouteTable(const Api& api) {
  for (const Route& route : api.routes()) {
    const size_t space = route.name.find(' ');
    Pattern& pattern = patterns_.emplace_back(Pattern{&route, route.name.substr(0, space)});
    for (const std::string& written : split(route.name.substr(space), '/')) {
      pattern.segments.push_back(Segment::parse(written));
    }
  }
  std::ranges::stable_sort(patterns_, {}, kFirstWord);
}

Result<RouteTable::Match> RouteTable::find(std::string_view method, const Target& target) const {
  const auto first_fit = [&](std::string_view word) -> const Pattern* {
    auto next = std::ranges::lower_bound(patterns_, word, {}, kFirstWord);
    for (; next != patterns_.end() && kFirstWord(*next) == word; ++next) {
      if (next->method == method && next->fits(target)) return &*next;
    }
    return nullptr;
  };
  const bool has_word = !target.segments.empty() && !target.segments[0].empty();
  const Pattern* found = has_word ? first_fit(target.segments[0]) : nullptr;
  if (found == nullptr && methods(target).empty()) found = first_fit({});
  if (found != nullptr) {
    const Pattern& pattern = *found;
    Match match{pattern.route};
    for (size_t at = 0; at < pattern.segments.size(); ++at) {
      const Segment& segment = pattern.segments[at];
      if (segment.form == Segment::Form::kLiteral) continue;
      if (auto valid = segment.check(target.segments[at]); !valid) return Refused{valid.error()};
      match.path.emplace_back(segment.text, target.segments[at]);
    }
    return match;
  }
  if (method == "HEAD") return find("GET", target);
  const std::string allowed = methods(target);
  if (allowed.empty()) return not_found("no route has this path");
  return refuse(WRONG_METHOD, "method_not_allowed", "this path takes " + allowed);
}

std::string RouteTable::methods(const Target& target) const {
  std::string methods;
  for (const Pattern& pattern : patterns_) {
    if (!pattern.fits(target) || pattern.is_last_resort()) continue;
    if (methods.find(pattern.method) != std::string::npos) continue;
    methods += (methods.empty() ? "" : ", ") + pattern.method;
  }
  return methods;
}

RouteTable::Segment RouteTable::Segment::parse(std::string_view written) {
  if (!written.starts_with('{')) return {Form::kLiteral, std::string{written}};
  const auto parts = split(written.substr(1, written.size() - 2), ':');
  if (parts.size() == 1) return {Form::kId, parts[0]};
  ensure(parts.at(1) == "number" || parts[1] == "text", "a parameter has an unknown form");
  return {parts[1] == "number" ? Form::kNumber : Form::kText, parts[0]};
}

Result<void> RouteTable::Segment::check(std::string_view value) const {
  if (form == Form::kId) return check_id(text, value);
  if (form == Form::kNumber && !parse_count(value))
    return invalid(text + " must be a whole number");
  return check_text_id(text, value);
}

bool RouteTable::Pattern::fits(const Target& target) const {
  return std::equal(segments.begin(), segments.end(), target.segments.begin(),
                    target.segments.end(), [](const Segment& segment, const std::string& value) {
                      return segment.form != Segment::Form::kLiteral || segment.text == value;
                    });
}

}  // namespace odeon::bridge
