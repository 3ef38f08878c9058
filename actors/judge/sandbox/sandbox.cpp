#include "actors/judge/sandbox/sandbox.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>

#include "actors/judge/sandbox/spawn.h"
#include "actors/judge/sandbox/system_calls.h"
#include "config/text.h"

namespace odeon::judge {
namespace {

constexpr uid_t kNobody = 65534;

// Each mount costs a fraction of a millisecond, so /dev is made by hand.
constexpr std::string_view kWalls =
    "/usr/bin/bwrap --unshare-all --unshare-user --die-with-parent --new-session "
    "--uid 65534 --gid 65534 --hostname sandbox "
    "--setenv PATH /usr/bin --setenv HOME /tmp --setenv LANG C.UTF-8 "
    "--ro-bind /usr /usr --symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64 "
    "--proc /proc --dev-bind /dev/null /dev/null --dev-bind /dev/urandom /dev/urandom "
    "--symlink urandom /dev/random --symlink /tmp /dev/shm --symlink /proc/self/fd /dev/fd "
    "--symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout --symlink fd/2 /dev/stderr";

}  // namespace

Jail::Jail() : filter_{system_call_filter()} { const Cgroup trial{cgroups_, kMiB, 1}; }

std::optional<uid_t> Jail::user() { return geteuid() == 0 ? std::optional{kNobody} : std::nullopt; }

Sandbox::Sandbox(Jail& jail, const Plan& plan, std::vector<int> descriptors)
    : cgroup_{jail.cgroups_, plan.memory_bytes, plan.processes} {
  Launch launch{split(kWalls, ' '), std::move(descriptors), cgroup_.doors(), Jail::user(),
                plan.stack_bytes};
  const auto add = [&](std::initializer_list<std::string> words) {
    launch.command.insert(launch.command.end(), words);
  };
  std::vector<Fd> lent;  // Bubblewrap closes these before it runs the program.
  const auto lend = [&](Fd file) {
    launch.descriptors.push_back(lent.emplace_back(std::move(file)).get());
    return std::to_string(launch.descriptors.size() - 1);
  };

  add({"--size", std::to_string(plan.scratch_bytes), "--tmpfs", "/tmp", "--chdir", "/tmp"});
  for (const Plan::Mount& mount : plan.mounts) {
    add({mount.is_writable ? "--bind-try" : "--ro-bind-try", mount.outside, mount.inside});
  }
  for (const Plan::File& file : plan.files) {
    add({"--perms", "0555", "--file", lend(sealed_file(file.content)), "/in/" + file.name});
  }
  Pipe status = Pipe::make();
  status_ = std::move(status.reader);
  fcntl(status_.get(), F_SETFL, O_NONBLOCK);
  add({"--remount-ro", "/", "--seccomp", lend(sealed_file(jail.filter_)), "--json-status-fd",
       lend(std::move(status.writer)), "--"});
  launch.command.insert(launch.command.end(), plan.command.begin(), plan.command.end());

  pid_ = spawn(launch);
  process_ = Fd{static_cast<int>(syscall(SYS_pidfd_open, pid_, 0))};
  if (!process_) {
    stop();
    throw Fault{"cannot watch a process: the judge needs pidfd_open, of Linux 5.3"};
  }
}

Sandbox::~Sandbox() { stop(); }

void Sandbox::stop(Exit::Cause cause) {
  if (exit_) return;
  kill(pid_, SIGKILL);
  reap();
  exit_ = Exit{cause};
}

bool Sandbox::collect() {
  if (exit_) return true;
  reap();
  exit_ = Exit{};

  // Bubblewrap reports an exit code only for a program that it managed to start.
  constexpr std::string_view kField = "\"exit-code\": ";
  std::array<char, 4 * kKiB> buffer;
  const ssize_t size = read(status_.get(), buffer.data(), buffer.size());
  const std::string_view report{buffer.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))};
  const size_t field = report.find(kField);
  const bool has_run = field != std::string_view::npos;
  if (has_run) std::from_chars(&report[field] + kField.size(), report.end(), exit_->status);

  if (!cgroup_.ran_out_of_memory()) return has_run;
  exit_->cause = Exit::Cause::kMemory;
  return true;
}

void Sandbox::reap() {
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
  cgroup_.kill_all();
}

}  // namespace odeon::judge
