#include "actors/judge/sandbox/self_test.h"

#include <fmt/core.h>

#include <csignal>

#include "actors/judge/sandbox/supervisor.h"

namespace odeon::judge {
namespace {

using namespace std::chrono_literals;
using Cause = Exit::Cause;

constexpr std::string_view kCgroupRemedy =
    "Give Odeon a cgroup of its own: run it through scripts/delegate, or under `systemd-run --user "
    "--scope -p Delegate=yes` (root leaves out --user), or in a systemd unit with Delegate=yes";
constexpr std::string_view kBubblewrapRemedy =
    "Install the package bubblewrap, and allow unprivileged user namespaces (the sysctls "
    "user.max_user_namespaces and kernel.unprivileged_userns_clone; a container must allow them "
    "too)";

struct Trial {
  std::string_view limit;
  std::string script;
  Cause cause = Cause::kOwn;
  Duration cpu_time = 5s;
};

std::vector<Trial> trials() {
  const auto net = std::filesystem::read_symlink("/proc/self/ns/net").string();
  return {
      {"CPU time", "while :; do :; done", Cause::kCpuTime, 5ms},
      {"memory", "dd if=/dev/urandom of=/dev/null bs=64M count=1", Cause::kMemory},
      {"output", "head -c 1000000 /dev/urandom", Cause::kOutput},
      {"processes", "! (for n in 1 2 3 4 5 6 7 8 9 10 11 12; do sleep 5 & done)"},
      {"the scratch folder", "echo >/tmp/a && ! head -c 200000 /dev/urandom >/tmp/a"},
      {"the file system", "! test -w / && ! test -w /usr && ! test -e /home && ! test -e /var"},
      {"the network", fmt::format("test \"$(readlink /proc/self/ns/net)\" != '{}'", net)},
      {"privileges",
       "test $(grep -cE '^(Seccomp:.2|NoNewPrivs:.1|CapEff:.0+)$' /proc/self/status) = 3"},
  };
}

bool holds(Jail& jail, const Trial& trial) {
  const Plan plan{.command = {"/usr/bin/sh", "-c", trial.script},
                  .memory_bytes = 12 * kMiB,
                  .scratch_bytes = 64 * kKiB,
                  .processes = 10};
  const Exit exit = run_to_end(jail, plan, {trial.cpu_time, 64 * kKiB}).exit;
  return trial.cause == Cause::kOwn ? exit.is_clean() : exit.cause == trial.cause;
}

}  // namespace

std::unique_ptr<Jail> open_tested_jail() {
  std::signal(SIGPIPE, SIG_IGN);  // A sandbox may close a pipe that it is being fed through.
  std::string_view remedy = kCgroupRemedy;
  try {
    auto jail = std::make_unique<Jail>();
    remedy = kBubblewrapRemedy;
    for (const Trial& trial : trials()) {
      if (!holds(*jail, trial)) throw Fault{fmt::format("the limit on {} fails", trial.limit)};
    }
    return jail;
  } catch (const Fault& fault) {
    throw Fault{fmt::format("sandboxes do not work here: {}. {}.", fault.what(), remedy)};
  }
}

}  // namespace odeon::judge
