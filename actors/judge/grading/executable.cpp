#include "actors/judge/grading/executable.h"

#include <fmt/core.h>

#include "actors/judge/sandbox/supervisor.h"

namespace odeon::judge {
namespace {

constexpr size_t kCompilerMemoryBytes = 1024 * kMiB;
constexpr size_t kCompilerStackBytes = 64 * kMiB;
constexpr size_t kMaxProgramBytes = 32 * kMiB;
constexpr size_t kCompilerScratchBytes = 4 * kMaxProgramBytes;
// A runtime that is told its stack's size must stop short of the real end.
constexpr size_t kStackMarginKb = 1024;

std::string complaint(const Ran& ran, Duration time_limit) {
  switch (ran.exit.cause) {
    case Exit::Cause::kOwn:
      return ran.errors.empty() ? "The compiler failed, with no message." : ran.errors;
    case Exit::Cause::kMemory:
      return fmt::format("Compiling took over {} MiB of memory.", kCompilerMemoryBytes / kMiB);
    case Exit::Cause::kOutput:
      return fmt::format("The compiler wrote over {} MiB.", kMaxProgramBytes / kMiB);
    default:
      return fmt::format("Compiling took over {} ms.", time_limit.count());
  }
}

}  // namespace

Plan plan_to_run(Plan base, const Language& language, const Recipe& recipe, Resources resources,
                 const std::string& main_file) {
  const Words words{{"main", main_file},
                    {"memory_mb", std::to_string(resources.memory_mb)},
                    {"stack_kb", std::to_string(resources.stack_mb * kKiB - kStackMarginKb)}};
  for (const std::string& word : recipe.run) base.command.push_back(fill(word, words));
  base.memory_bytes = (resources.memory_mb + language.extra_memory_mb) * kMiB;
  base.stack_bytes = resources.stack_mb * kMiB;
  return base;
}

tl::expected<Executable, std::string> Executable::compile(
    Jail& jail, Plan base, const Language& language, const Recipe& recipe, const Program& program,
    Duration time_limit, const SourceFile* wrapper) {
  Executable executable{&language, &recipe, base, {program.files().begin(), program.files().end()}};
  if (recipe.compile.empty()) return executable;

  Plan plan = std::move(base);
  plan.command = {"/usr/bin/sh", "-c", recipe.compile, "compile"};
  plan.memory_bytes = kCompilerMemoryBytes;
  plan.stack_bytes = kCompilerStackBytes;
  plan.scratch_bytes = kCompilerScratchBytes;
  for (const SourceFile& file : program.files()) {
    plan.files.push_back({file.name(), file.text()});
    if (wrapper == nullptr && language.has_extension(file.name())) {
      plan.command.push_back(file.name());
    }
  }
  if (wrapper != nullptr) {
    plan.files.push_back({wrapper->name(), wrapper->text()});
    plan.command.push_back(wrapper->name());
  }

  Ran ran = run_to_end(jail, plan, {time_limit, kMaxProgramBytes});
  if (!ran.exit.is_clean()) return tl::unexpected{complaint(ran, time_limit)};
  if (!ran.output.empty()) {
    executable.files.assign(1, {});
    executable.files[0].set_name("program");
    executable.files[0].set_text(std::move(ran.output));
  }
  return executable;
}

Plan Executable::plan(Resources resources) const {
  Plan plan = plan_to_run(base, *language, *recipe, resources, files.at(0).name());
  for (const SourceFile& file : files) plan.files.push_back({file.name(), file.text()});
  return plan;
}

}  // namespace odeon::judge
