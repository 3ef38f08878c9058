#include "actors/judge/sandbox/system_calls.h"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <memory>

#include "actors/judge/sandbox/fd.h"
#include "config/text.h"

namespace odeon::judge {
namespace {

// Left out on purpose: sockets, io_uring, ptrace, keyrings, bpf, mounts, namespaces, System V IPC,
// file locks (by which two sandboxes could talk), and clone3, whose flags a filter cannot see.
constexpr std::string_view kAllowed =
    // Files
    "read readv pread64 preadv write writev pwrite64 pwritev open openat creat close close_range "
    "lseek stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink "
    "readlinkat getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename "
    "renameat renameat2 chmod fchmod fchmodat umask truncate ftruncate fallocate fsync fdatasync "
    "utimensat fadvise64 sendfile copy_file_range dup dup2 dup3 pipe pipe2 "
    // Waiting
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait "
    "eventfd eventfd2 futex nanosleep clock_nanosleep pause sched_yield restart_syscall "
    // Memory
    "brk mmap munmap mremap mprotect madvise mincore msync membarrier "
    // Processes and threads
    "fork vfork execve exit exit_group wait4 waitid set_tid_address set_robust_list rseq "
    "arch_prctl prctl getpid getppid gettid getpgrp getuid geteuid getgid getegid getgroups "
    "getresuid getresgid capget getrlimit setrlimit prlimit64 getrusage getpriority getcpu "
    "sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min "
    "sched_get_priority_max "
    // Signals and time
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait "
    "sigaltstack kill tkill tgkill alarm setitimer getitimer timer_create timer_settime "
    "timer_delete clock_gettime clock_getres gettimeofday time times uname sysinfo getrandom";

constexpr scmp_datum_t kNamespaceFlags = CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET |
                                         CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;

}  // namespace

std::string system_call_filter() {
  const std::unique_ptr<void, void (*)(void*)> filter{seccomp_init(SCMP_ACT_ERRNO(ENOSYS)),
                                                      seccomp_release};
  const auto check = [](int result) {
    if (result != 0) throw Fault{"libseccomp cannot build the filter of system calls"};
  };
  const auto add = [&](uint32_t action, int call, std::initializer_list<scmp_arg_cmp> only = {}) {
    check(seccomp_rule_add_array(filter.get(), action, call, only.size(), only.begin()));
  };
  check(filter ? 0 : -1);
  check(seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
  check(seccomp_attr_set(filter.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2));  // A binary search.

  for (const std::string& name : split(kAllowed, ' ')) {
    const int call = seccomp_syscall_resolve_name(name.c_str());
    if (call >= 0) add(SCMP_ACT_ALLOW, call);  // Else this architecture lacks it.
  }
  add(SCMP_ACT_ALLOW, SCMP_SYS(clone), {{0, SCMP_CMP_MASKED_EQ, kNamespaceFlags, 0}});
  // Java needs a pair to open a file. With no connect or sendto, it is only a pipe.
  add(SCMP_ACT_ALLOW, SCMP_SYS(socketpair), {{0, SCMP_CMP_EQ, AF_UNIX, 0}});
  for (const scmp_datum_t request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    add(SCMP_ACT_ALLOW, SCMP_SYS(ioctl), {{1, SCMP_CMP_EQ, request, 0}});
  }
  for (const scmp_datum_t command :
       {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL}) {
    add(SCMP_ACT_ALLOW, SCMP_SYS(fcntl), {{1, SCMP_CMP_EQ, command, 0}});
  }

  const Fd program = memory_file();
  check(seccomp_export_bpf(filter.get(), program.get()));
  return read_all(program);
}

}  // namespace odeon::judge
