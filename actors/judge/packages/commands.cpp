#include "actors/judge/packages/commands.h"

#include <fcntl.h>
#include <fmt/core.h>

#include "actors/judge/packages/rehearsal.h"
#include "actors/judge/problems/draft.h"
#include "actors/judge/problems/head.h"
#include "actors/judge/sandbox/self_test.h"
#include "actors/service/api.h"
#include "actors/service/json_writer.h"
#include "config/text.h"

namespace odeon::judge {
namespace {

using Path = std::filesystem::path;

// A judge with no server. Its sandboxes are tested when they are first needed.
class LocalJudge {
 public:
  explicit LocalJudge(const GradingOptions& options)
      : options_{options}, languages_{options.languages_file} {}

  const Languages& languages() const { return languages_; }

  Toolkits& toolkits() {
    if (!jail_) jail_ = open_tested_jail();
    return toolkits_ ? *toolkits_ : toolkits_.emplace(*jail_, options_.toolkits);
  }

  Grader& grader() {
    Toolkits& kits = toolkits();
    return grader_ ? *grader_ : grader_.emplace(*jail_, kits, languages_, options_.compile_time);
  }

 private:
  const GradingOptions& options_;
  Languages languages_;
  std::unique_ptr<Jail> jail_;
  std::optional<Toolkits> toolkits_;
  std::optional<Grader> grader_;
};

// One that fails does not stop the others.
int for_each_path(const Invocation& given, const std::function<bool(const Path&)>& handle) {
  bool all_went_well = true;
  for (const std::string& path : given.arguments) {
    try {
      all_went_well &= handle(path);
    } catch (const std::runtime_error& error) {
      fmt::print(stderr, "odeon: {}: {}\n", printable(path), printable(error.what()));
      all_went_well = false;
    }
    std::fflush(stdout);
  }
  return all_went_well ? 0 : 1;
}

std::optional<Duration> stated_time_limit(const Invocation& given, const Package& package) {
  if (!given.options.contains("--time-limit")) {
    if (!package.head.has_time_limit_ms()) return std::nullopt;
    return Duration{package.head.time_limit_ms()};
  }
  const auto limit = parse_duration(given.options.at("--time-limit"));
  if (limit && limit->count() >= kMinTimeLimitMs && limit->count() <= kMaxTimeLimitMs) return limit;
  throw std::runtime_error{fmt::format("--time-limit must be from {}ms to {}s, as in 2s",
                                       kMinTimeLimitMs, kMaxTimeLimitMs / 1000)};
}

void put(RemoteNode& node, const std::string& path, std::string body) {
  const RemoteNode::Reply reply = node.request("PUT", path, std::move(body));
  if (!reply.ok()) throw std::runtime_error{reply.detail};
}

Level level_of(const Invocation& given) {
  if (!given.options.contains("--level")) return MEDIUM;
  const auto level = level_named(given.options.at("--level"));
  if (!level) throw std::runtime_error{"--" + level.error().detail()};
  return *level;
}

// Stores its chunks, and returns the problem.
std::string upload_package(const Invocation& given, const Path& path, LocalJudge& judge) {
  const Package package{path, judge.languages()};
  const PackagedStatement statement = read_statement(package);
  ProblemHead head = package.head;
  head.set_level(level_of(given));
  auto time_limit = stated_time_limit(given, package);
  if (!time_limit) {
    time_limit = Rehearsal{package, judge.languages(), judge.grader()}.derive_time_limit();
    fmt::print("Derived a time limit of {} ms on this machine.\n", time_limit->count());
  }
  head.set_time_limit_ms(time_limit->count());

  Upload upload{package, std::move(head), statement};
  if (const auto draft = Draft::read(upload.json, judge.languages()); !draft) {
    throw std::runtime_error{draft.error().detail()};
  }
  for (const auto& [name, content] : upload.chunks) {
    put(*given.node, "/problem-chunks/" + name, std::string{content});
  }
  return std::move(upload.json);
}

bool import_problem(const Invocation& given, const Path& path, LocalJudge& judge) {
  const std::string id = is_directory(path) ? canonical(path).filename() : path.stem();
  if (const auto named = check_id("its name, which becomes its id,", id); !named) {
    throw std::runtime_error{named.error().detail()};
  }
  std::string json = lower_ascii(path.extension().string()) == ".json"
                         ? std::string{trim(without_mark(read_all(open_file(path, O_RDONLY))))}
                         : upload_package(given, path, judge);
  const bool is_hidden = !given.options.contains("--publish");
  // Of two members with one name, the last counts.
  if (json.size() > 2 && json.ends_with('}')) {
    extend_object(json, fmt::format(R"("hidden":{})", is_hidden));
  }
  put(*given.node, "/problems/" + id, std::move(json));
  fmt::print("Imported {}, {}.\n", id, is_hidden ? "hidden" : "published");
  return true;
}

std::string summary_of(const Report& report, const Package& package) {
  std::string text =
      fmt::format("{:<14}{:>6} ms", lower_ascii(Verdict_Name(report.verdict())), report.time_ms());
  if (report.verdict() != COMPILE_ERROR && report.passed() < package.tests.size()) {
    text += "  on " + printable(package.tests[report.passed()].name);
  }
  return text;
}

bool verify_package(const Invocation& given, const Path& path, LocalJudge& judge) {
  const Package package{path, judge.languages()};
  Rehearsal rehearsal{package, judge.languages(), judge.grader()};
  const auto stated = stated_time_limit(given, package);
  const Duration time_limit = stated ? *stated : rehearsal.derive_time_limit();
  fmt::print("{}: {} tests, a time limit of {} ms{}\n", printable(path.string()),
             package.tests.size(), time_limit.count(), stated ? "" : " (derived)");
  constexpr std::string_view kRow = "  {:<10}{:<21}{:<34}{}\n";
  fmt::print(kRow, "", "LABEL", "SUBMISSION", "VERDICT");

  size_t judged = 0;
  size_t different = 0;
  for (const Example& example : rehearsal.examples()) {
    const std::string label = printable(example.name.substr(0, example.name.find('/')));
    const std::string name = printable(example.name.substr(example.name.find('/') + 1)) + " ";
    if (const auto excuse = rehearsal.excuse_for(example)) {
      fmt::print(kRow, "skipped", label, name, "(" + *excuse + ")");
      continue;
    }
    const Report& report = rehearsal.judge(example, time_limit);
    const bool agrees = example.allows(report.verdict());
    ++judged;
    different += agrees ? 0 : 1;
    fmt::print(kRow, agrees ? "ok" : "DIFFERENT", label, name, summary_of(report, package));
    for (const std::string& line : split(agrees ? "" : report.detail(), '\n')) {
      fmt::print("{:14}{}\n", "", printable(line));
    }
    std::fflush(stdout);
  }
  if (judged == 0) throw std::runtime_error{"it has no submission that can be judged here"};
  fmt::print("  {} of {} got their label.\n", judged - different, judged);
  return different == 0;
}

int check_machine(const GradingOptions& options) {
  LocalJudge judge{options};
  Toolkits& toolkits = judge.toolkits();
  fmt::print("Sandboxes pass their self-test.\n");
  for (const Language& language : judge.languages().all()) {
    const auto tool = language.missing_tool();
    if (!tool) toolkits.plan_for(language);
    fmt::print("{:<12}{}\n", language.id, tool ? "not offered: " + *tool + " is missing" : "ready");
  }
  return 0;
}

}  // namespace

std::vector<Command> commands(const GradingOptions& options) {
  const auto on_each_path = [&options](auto handle) {
    return [&options, handle](const Invocation& given) {
      LocalJudge judge{options};
      return for_each_path(given, [&](const Path& path) { return handle(given, path, judge); });
    };
  };
  const Command::Option time_limit{"--time-limit", "DURATION", "In place of a package's own"};
  return {{.name = "problem import",
           .help = "Save problems from packages (folders or .zip) or .json files",
           .arguments = {"PATH", 1, -1},
           .options = {{"--publish", "", "Show them to everyone; they are hidden otherwise"},
                       {"--level", "LEVEL", "Of a package: easy, medium (the default) or hard"},
                       time_limit},
           .run = on_each_path(import_problem)},
          {.name = "problem verify",
           .help = "Check that the submissions in packages get the verdicts of their labels",
           .arguments = {"PATH", 1, -1},
           .options = {time_limit},
           .needs_node = false,
           .run = on_each_path(verify_package)},
          {.name = "judge check",
           .help = "Test this machine's sandboxes, and build what each language needs ahead",
           .needs_node = false,
           .run = [&options](const Invocation& /*given*/) { return check_machine(options); }}};
}

}  // namespace odeon::judge
