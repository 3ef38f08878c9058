#include "actors/judge/packages/rehearsal.h"

#include <cmath>

#include "actors/judge/problems/draft.h"
#include "runtime/codec.h"

namespace odeon::judge {
namespace {

// For the examples from which the real limit is derived.
constexpr Duration kProvisionalLimit = std::chrono::seconds{60};

}  // namespace

Rehearsal::Rehearsal(const Package& package, const Languages& languages, Grader& grader)
    : package_{package},
      languages_{languages},
      grader_{grader},
      examples_{read_examples(package, languages)} {
  ProblemHead head = package.head;
  head.set_level(MEDIUM);
  upload_.emplace(package, head, PackagedStatement{"Untitled", "Not needed here."});
  const auto draft = Draft::read(upload_->json, languages);
  if (!draft) throw std::runtime_error{draft.error().detail()};
  rules_ = draft->save.rules();
  const auto suite = decode<Suite>(draft->suite);
  validator_ = suite.validator();
  tests_.assign(suite.tests().begin(), suite.tests().end());
}

std::optional<std::string> Rehearsal::excuse_for(const Example& example) const {
  if (example.results.empty()) return "no label";
  if (!example.program) return "another language";
  const auto tool = languages_.find(example.program->language())->missing_tool();
  return tool ? std::optional{*tool + " is missing"} : std::nullopt;
}

Duration Rehearsal::derive_time_limit() {
  std::optional<uint32_t> slowest_ms;
  for (const Example& example : examples_) {
    if (!example.bounds_time_limit || excuse_for(example)) continue;
    const Report& report = judge(example, kProvisionalLimit);
    if (example.allows(report.verdict())) {
      slowest_ms = std::max(slowest_ms.value_or(1), report.time_ms());
    }
  }
  if (!slowest_ms) {
    throw std::runtime_error{
        "it has no time limit, and no submission that is accepted here to derive one from: give "
        "--time-limit"};
  }
  const auto step = static_cast<double>(package_.time_resolution.count());
  const double limit = std::ceil(*slowest_ms * package_.time_multiplier / step) * step;
  return Duration{std::llround(std::clamp<double>(limit, kMinTimeLimitMs, kMaxTimeLimitMs))};
}

const Report& Rehearsal::judge(const Example& example, Duration time_limit) {
  const auto earlier = reports_.find(example.name);
  if (earlier != reports_.end() && earlier->second.time_ms() <= time_limit.count()) {
    return earlier->second;
  }
  rules_.set_time_limit_ms(time_limit.count());
  const auto fetch = [&](const Blob& blob) {
    std::string value;
    for (const std::string& name : blob.chunks()) value += upload_->chunks.at(name);
    return value;
  };
  return reports_[example.name] =
             grader_.grade({rules_, example.program.value(), tests_, validator_, fetch});
}

}  // namespace odeon::judge
