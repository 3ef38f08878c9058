#include "actors/judge/sandbox/spawn.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "config/units.h"

namespace odeon::judge {
namespace {

// The server's own threads go first when cores are short.
constexpr int kNiceness = 10;
constexpr rlim_t kMaxOpenFiles = 256;

// The child shares the parent's memory until it execs. So it allocates nothing, and uses raw calls
// where libc's would involve the parent's other threads.
struct Child {
  const Launch& launch;
  std::vector<char*> arguments;
  std::vector<int> moved;
  const char* failed_to = nullptr;
  int error = 0;
};

bool place_descriptors(Child& child) {
  const int count = static_cast<int>(child.moved.size());
  for (int& descriptor : child.moved) descriptor = fcntl(descriptor, F_DUPFD, count);
  for (int place = 0; place < count; ++place) {
    if (dup2(child.moved[place], place) < 0) return false;
  }
  return close_range(count, ~0U, 0) == 0;
}

bool lower_limit(int resource, rlim_t value) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0) return false;
  limit.rlim_cur = limit.rlim_max = std::min(value, limit.rlim_max);
  return setrlimit(resource, &limit) == 0;
}

bool become(uid_t user) {
  return syscall(SYS_setgroups, 0, nullptr) == 0 && syscall(SYS_setresgid, user, user, user) == 0 &&
         syscall(SYS_setresuid, user, user, user) == 0;
}

void reset_signals() {
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
}

// Returns what failed.
const char* exec(Child& child) {
  const Launch& launch = child.launch;
  for (const Fd& door : launch.cgroup_doors) {
    if (write(door.get(), "0", 1) != 1) return "join a cgroup for";
  }
  if (setpgid(0, 0) != 0 || !place_descriptors(child)) return "pass descriptors to";
  if (!lower_limit(RLIMIT_CORE, 0) || !lower_limit(RLIMIT_NOFILE, kMaxOpenFiles) ||
      (launch.stack_bytes > 0 && !lower_limit(RLIMIT_STACK, launch.stack_bytes))) {
    return "set the limits of";
  }
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + kNiceness);
  if (launch.user && !become(*launch.user)) return "drop privileges for";
  reset_signals();
  std::array<char*, 1> no_environment{};
  execve(child.arguments[0], child.arguments.data(), no_environment.data());
  return "run";
}

int run_child(void* argument) {
  Child& child = *static_cast<Child*>(argument);
  child.failed_to = exec(child);
  child.error = errno;
  return 1;
}

}  // namespace

pid_t spawn(const Launch& launch) {
  Child child{launch, {}, launch.descriptors};
  for (const std::string& word : launch.command) {
    child.arguments.push_back(const_cast<char*>(word.c_str()));
  }
  child.arguments.push_back(nullptr);

  std::vector<char> stack(64 * kKiB);
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t pid =
      clone(run_child, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | SIGCHLD, &child);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (pid < 0) fail_to("start a process");
  if (child.failed_to == nullptr) return pid;

  waitpid(pid, nullptr, 0);
  errno = child.error;
  fail_to(child.failed_to + (" " + launch.command[0]));
}

}  // namespace odeon::judge
