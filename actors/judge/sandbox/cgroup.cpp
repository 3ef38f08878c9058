#include "actors/judge/sandbox/cgroup.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <thread>

#include "config/text.h"
#include "config/units.h"

namespace odeon::judge {
namespace {

using Path = std::filesystem::path;
using namespace std::chrono_literals;

constexpr std::string_view kPrefix = "odeon-sandbox-";
// Under v2 a group with processes cannot have limited children, so the server moves into this one.
constexpr std::string_view kServerGroup = "odeon-server";
constexpr Duration kRemovalPatience = 2s;

std::string read_text(const Path& path) { return read_all(open_file(path, O_RDONLY)); }

// Empty if the file is gone, as when its process has ended.
std::string try_read(const Path& path) {
  try {
    return read_text(path);
  } catch (const Fault&) {
    return {};
  }
}

bool try_write(const Path& path, std::string_view text) {
  const Fd file{open(path.c_str(), O_WRONLY | O_CLOEXEC)};
  return file && write(file.get(), text.data(), text.size()) >= 0;
}

void write_text(const Path& path, std::string_view text) {
  if (!try_write(path, text)) fail_to("write " + path.string());
}

uint64_t number_in(std::string_view text) { return parse_count(trim(text)).value_or(0); }

// In a file of lines such as "oom_kill 1".
uint64_t field_of(const Path& path, std::string_view name) {
  for (const std::string& line : split(read_text(path), '\n')) {
    const auto words = split(line, ' ');
    if (words.size() == 2 && words[0] == name) return number_in(words[1]);
  }
  throw Fault{fmt::format("{} has no field {}", path.string(), name)};
}

bool lists(std::string_view list, std::string_view word) {
  return std::ranges::count(split(list, ','), word) > 0;
}

// This process's group in the v1 hierarchy of `controller`, or in v2's if that is empty.
std::optional<Path> own_group(std::string_view controller) {
  std::optional<Path> group;
  for (const std::string& line : split(read_text("/proc/self/cgroup"), '\n')) {
    const size_t first = line.find(':') + 1;
    const size_t second = line.find(':', first);
    const std::string names = line.substr(first, second - first);
    if (names == controller || lists(names, controller)) group = line.substr(second + 1);
  }
  if (!group) return std::nullopt;
  for (const std::string& line : split(read_text("/proc/self/mountinfo"), '\n')) {
    const auto words = split(line, ' ');  // ID PARENT DEVICE ROOT PLACE ... - TYPE SOURCE OPTIONS
    const std::string& type = words.at(words.size() - 3);
    if (controller.empty() ? type != "cgroup2"
                           : type != "cgroup" || !lists(words.back(), controller)) {
      continue;
    }
    const Path inside = group->lexically_relative(words.at(3));
    return inside == "." ? Path{words.at(4)} : words.at(4) / inside;
  }
  return std::nullopt;
}

Path delegated_v2_group() {
  const Path own = own_group("").value_or("");
  if (own.empty()) throw Fault{"no cgroup file system is mounted"};
  const bool has_moved = own.filename() == kServerGroup;
  Path base = has_moved ? own.parent_path() : own;
  const auto enable = [&] { return try_write(base / "cgroup.subtree_control", "+memory +pids"); };
  if (enable()) return base;

  if (errno == EBUSY && !has_moved && mkdir((base / kServerGroup).c_str(), 0755) == 0) {
    write_text(base / kServerGroup / "cgroup.procs", "0");
    if (enable()) return base;
    try_write(base / "cgroup.procs", "0");
    rmdir((base / kServerGroup).c_str());
    throw Fault{fmt::format("other processes share the cgroup {}", base.string())};
  }
  fail_to("turn on the memory and pids controllers in " + base.string());
}

void remove_abandoned(const Path& parent) {
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator{parent, unreadable}) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(kPrefix)) continue;
    const auto words = split(name.substr(kPrefix.size()), '-');
    const auto maker = static_cast<pid_t>(words.empty() ? 0 : number_in(words[0]));
    if (maker > 0 && kill(maker, 0) != 0 && errno == ESRCH) rmdir(entry.path().c_str());
  }
}

void kill_members(const Path& folder) {
  if (try_write(folder / "cgroup.kill", "1")) return;
  for (const std::string& pid : split(try_read(folder / "cgroup.procs"), '\n')) {
    if (number_in(pid) > 0) kill(static_cast<pid_t>(number_in(pid)), SIGKILL);
  }
}

// The time keeps it apart from what an earlier process with the same pid has left.
std::string new_name() {
  static std::atomic<int64_t> count = to_millis(time_now()) * 1000;
  return fmt::format("{}{}-{}", kPrefix, getpid(), ++count);
}

}  // namespace

Cgroups::Cgroups() {
  if (const auto memory = own_group("memory")) {
    const auto pids = own_group("pids");
    const auto cpu = own_group("cpuacct");
    if (!pids || !cpu) throw Fault{"cgroup v1 is mounted without pids or cpuacct"};
    std::tie(memory_, pids_, cpu_) = std::tie(*memory, *pids, *cpu);
  } else {
    is_v2_ = true;
    memory_ = pids_ = cpu_ = delegated_v2_group();
  }
  for (const Path& parent : {memory_, pids_, cpu_}) remove_abandoned(parent);
}

Cgroups::~Cgroups() {
  const Instant deadline = instant_now() + kRemovalPatience;
  while (remove_later({}) && instant_now() < deadline) std::this_thread::sleep_for(2ms);
}

bool Cgroups::remove_later(std::vector<Path> folders) {
  const std::lock_guard lock{mutex_};
  std::ranges::move(folders, std::back_inserter(dying_));
  std::erase_if(dying_, [](const Path& folder) {
    if (rmdir(folder.c_str()) == 0 || errno != EBUSY) return true;
    kill_members(folder);
    return false;
  });
  return !dying_.empty();
}

Cgroup::Cgroup(Cgroups& parent, size_t memory_bytes, size_t processes) : parent_{parent} {
  const std::string name = new_name();
  memory_ = parent.memory_ / name;
  pids_ = parent.pids_ / name;
  cpu_ = parent.cpu_ / name;
  try {
    for (const Path& folder : folders()) {
      if (mkdir(folder.c_str(), 0755) != 0) fail_to("make the cgroup " + folder.string());
    }
    limit(memory_bytes, processes);
  } catch (const Fault&) {
    parent_.remove_later(folders());
    throw;
  }
}

Cgroup::~Cgroup() { parent_.remove_later(folders()); }

// The files for swap are missing if the kernel does not count it.
void Cgroup::limit(size_t memory_bytes, size_t processes) const {
  const std::string bytes = std::to_string(memory_bytes);
  write_text(pids_ / "pids.max", std::to_string(processes));
  if (parent_.is_v2_) {
    write_text(memory_ / "memory.max", bytes);
    try_write(memory_ / "memory.swap.max", "0");
  } else {
    write_text(memory_ / "memory.limit_in_bytes", bytes);
    try_write(memory_ / "memory.memsw.limit_in_bytes", bytes);
    try_write(memory_ / "memory.swappiness", "0");
  }
}

std::vector<Path> Cgroup::folders() const {
  std::vector<Path> all{memory_};
  if (pids_ != memory_) all.push_back(pids_);
  if (cpu_ != memory_ && cpu_ != pids_) all.push_back(cpu_);
  return all;
}

std::vector<Fd> Cgroup::doors() const {
  std::vector<Fd> doors;
  // Under v1, moving one thread spares the kernel a global lock that takes milliseconds.
  for (const Path& folder : folders()) {
    doors.push_back(open_file(folder / (parent_.is_v2_ ? "cgroup.procs" : "tasks"), O_WRONLY));
  }
  return doors;
}

std::chrono::nanoseconds Cgroup::cpu_time() const {
  if (parent_.is_v2_) return std::chrono::microseconds{field_of(cpu_ / "cpu.stat", "usage_usec")};
  return std::chrono::nanoseconds{number_in(read_text(cpu_ / "cpuacct.usage"))};
}

std::chrono::nanoseconds Cgroup::starved_time() const {
  uint64_t longest = 0;
  const Path threads = pids_ / (parent_.is_v2_ ? "cgroup.threads" : "tasks");
  for (const std::string& thread : split(read_text(threads), '\n')) {
    const auto words = split(try_read(fmt::format("/proc/{}/schedstat", thread)), ' ');
    if (words.size() > 1) longest = std::max(longest, number_in(words[1]));
  }
  return std::chrono::nanoseconds{longest};
}

size_t Cgroup::peak_bytes() const {
  // Before Linux 5.19, v2 does not keep it.
  return number_in(
      try_read(memory_ / (parent_.is_v2_ ? "memory.peak" : "memory.max_usage_in_bytes")));
}

bool Cgroup::ran_out_of_memory() const {
  return field_of(memory_ / (parent_.is_v2_ ? "memory.events" : "memory.oom_control"), "oom_kill") >
         0;
}

void Cgroup::kill_all() const { kill_members(pids_); }

}  // namespace odeon::judge
