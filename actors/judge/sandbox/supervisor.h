// Watches sandboxes from outside: moves bytes through their pipes, and stops those that pass their
// limits of time or output. One thread uses it, and never blocks on a sandbox.
#pragma once

#include <functional>
#include <list>

#include "actors/judge/sandbox/sandbox.h"

namespace odeon::judge {

// What a sandbox writes to one pipe.
struct Capture {
  Fd pipe;
  size_t limit_bytes = 0;        // The sandbox is stopped if it writes more in all.
  size_t keep_bytes = SIZE_MAX;  // Of more than this, `text` has the start and `tail` the end.
  std::string text;
  std::string tail;
  size_t total_bytes = 0;

  // Takes the start and the end, with a mark if anything is missing between.
  std::string take_excerpt();
};

class Supervisor {
 public:
  explicit Supervisor(const Jail& jail) : jail_{jail} {}

  // From now on it may use `cpu_time` more, and wall time in proportion. Time in which it or
  // another of these sandboxes waits for a core is not held against it. The first capture is where
  // bubblewrap's own errors go. The arguments must outlive the supervisor.
  void add(Sandbox& sandbox, Duration cpu_time, std::vector<Capture*> captures);
  void add_capture(const Sandbox& sandbox, Capture& capture);
  // Writes `bytes` as the pipe takes them, in place of any earlier ones.
  void feed(const Fd& pipe, std::string_view bytes);

  // Works until `is_done()`, or until every sandbox has ended. By then, all that they wrote before
  // the cause of that has been captured. Throws Fault.
  void run(const std::function<bool()>& is_done = [] { return false; });

  // Since add().
  Duration cpu_time(const Sandbox& sandbox) const;

 private:
  struct Ward {
    Sandbox& sandbox;
    std::vector<Capture*> captures;
    Duration cpu_before;
    Duration cpu_limit;
    Instant since;
    Duration starved{};
    bool has_ended = false;
  };

  void wait();
  void drain(Ward& ward);
  void end(Ward& ward);
  void check_time();

  const Jail& jail_;
  std::list<Ward> wards_;
  int fed_pipe_ = -1;
  std::string_view unfed_;
  Instant next_check_;
};

// A program that is given its input at once, and has run to its end.
struct Ran {
  Exit exit;
  std::string output;
  std::string errors;  // An excerpt.
  Duration cpu_time{};
  size_t peak_bytes = 0;
};

struct Budget {
  Duration cpu_time;
  size_t output_bytes;
};

constexpr size_t kExcerptBytes = 4 * kKiB;

// `more` become its descriptors from 3 on.
Ran run_to_end(Jail& jail, const Plan& plan, Budget budget, const Fd& input = sealed_file({}),
               const std::vector<int>& more = {});

}  // namespace odeon::judge
