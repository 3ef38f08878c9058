#include "actors/judge/grading/toolkits.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <thread>

#include "actors/judge/sandbox/supervisor.h"
#include "runtime/chunk.h"

namespace odeon::judge {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr Budget kBuildBudget{2min, kMiB};
constexpr size_t kBuildMemoryBytes = 2048 * kMiB;
constexpr auto kOpenFolder = static_cast<fs::perms>(0755);

fs::path system_cache() {
  if (const char* given = secure_getenv("CACHE_DIRECTORY")) return given;  // By systemd.
  // Root's sandboxes run as nobody, who cannot reach root's home.
  if (Jail::user()) return "/var/cache/odeon";
  if (const char* given = secure_getenv("XDG_CACHE_HOME")) return fs::path{given} / "odeon";
  const char* home = secure_getenv("HOME");
  return fs::path{home != nullptr ? home : "."} / ".cache/odeon";
}

std::string name_of(const Language& language) {
  std::string recipe = language.prepare;
  for (const auto& [name, text] : language.kit) recipe += fmt::format("\n{}\n{}", name, text);
  for (const std::string& tool : language.needs) {
    recipe += fmt::format("\n{} {} {}", fs::canonical(tool).string(), fs::file_size(tool),
                          fs::last_write_time(tool).time_since_epoch().count());
  }
  return language.id + "-" + chunk_name(recipe).substr(0, 16);
}

Plan plan_with(const Language& language, const fs::path& kit, bool is_writable) {
  Plan plan;
  for (const std::string& path : language.shows) plan.mounts.push_back({path, path});
  if (!kit.empty()) plan.mounts.push_back({kit, "/kit", is_writable});
  return plan;
}

// Whatever the umask, the sandbox's user must be able to read it.
void hand_over(const fs::path& folder, std::optional<uid_t> owner) {
  std::vector<fs::path> all{folder};
  all.insert(all.end(), fs::recursive_directory_iterator{folder}, {});
  for (const fs::path& path : all) {
    if (owner && lchown(path.c_str(), *owner, *owner) != 0) fail_to("chown " + path.string());
    if (!is_symlink(path)) fs::permissions(path, kOpenFolder);
  }
}

}  // namespace

Toolkits::Toolkits(Jail& jail, fs::path folder)
    : jail_{jail}, folder_{absolute(folder.empty() ? system_cache() : std::move(folder))} {}

Plan Toolkits::plan_for(const Language& language) {
  try {
    return plan_with(language, language.kit.empty() ? "" : built(language), false);
  } catch (const fs::filesystem_error& error) {
    throw Fault{error.what()};
  }
}

fs::path Toolkits::built(const Language& language) {
  {
    const std::lock_guard lock{mutex_};
    if (ready_.contains(language.id)) return ready_.at(language.id);
  }
  const fs::path place = folder_ / name_of(language);
  if (create_directories(folder_)) fs::permissions(folder_, kOpenFolder);
  // Other threads and other nodes wait for the one that builds.
  const Fd turn = open_file(folder_ / (language.id + ".lock"), O_RDONLY | O_CREAT);
  while (!exists(place) && flock(turn.get(), LOCK_EX | LOCK_NB) != 0) {
    if (jail_.is_closed()) throw Fault{"the judge is stopping"};
    std::this_thread::sleep_for(20ms);
  }
  if (!exists(place)) build(language, place);
  const std::lock_guard lock{mutex_};
  return ready_[language.id] = place;
}

void Toolkits::build(const Language& language, const fs::path& place) {
  const fs::path draft = folder_ / (language.id + ".draft");
  fs::remove_all(draft);
  fs::create_directory(draft);
  for (const auto& [name, text] : language.kit) {
    write_all(open_file(draft / name, O_WRONLY | O_CREAT), text);
  }
  hand_over(draft, Jail::user());

  Plan plan = plan_with(language, draft, true);
  plan.command = {"/usr/bin/sh", "-c", "test -w /kit || exit\n" + language.prepare};
  plan.memory_bytes = kBuildMemoryBytes;
  plan.processes = 256;
  const Ran ran = run_to_end(jail_, plan, kBuildBudget);
  if (!ran.exit.is_clean()) {
    throw Fault{fmt::format("the toolkit of {} cannot be built in {}: {}{}", language.id,
                            folder_.string(), ran.errors, ran.output)};
  }
  hand_over(draft, Jail::user() ? std::optional{geteuid()} : std::nullopt);
  for (const auto& entry : fs::recursive_directory_iterator{draft}) {
    if (!entry.is_symlink()) fsync(open_file(entry, O_RDONLY).get());
  }
  fs::rename(draft, place);
}

}  // namespace odeon::judge
