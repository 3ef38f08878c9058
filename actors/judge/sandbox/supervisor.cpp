#include "actors/judge/sandbox/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "config/text.h"

namespace odeon::judge {
namespace {

using namespace std::chrono_literals;

constexpr Duration kCheckPeriod = 20ms;
constexpr int kWallTimeFactor = 2;
constexpr Duration kWallTimeMargin = 1s;
// However starved it is, a sandbox ends within this many times its wall time.
constexpr int kMaxStretch = 20;
// More than a pipe holds, so that one round takes all that was in it, yet a flood cannot keep the
// supervisor from its clock.
constexpr size_t kReadsPerRound = 32;

void never_block(const Fd& pipe) { fcntl(pipe.get(), F_SETFL, O_NONBLOCK); }

void keep(Capture& capture, std::string_view bytes) {
  capture.total_bytes += bytes.size();
  const size_t room = capture.keep_bytes - std::min(capture.keep_bytes, capture.text.size());
  capture.text += bytes.substr(0, room);
  if (bytes.size() <= room) return;
  capture.tail += bytes.substr(room);
  // One byte too many records that something is missing.
  const size_t most = capture.keep_bytes + 1;
  if (capture.tail.size() > most) capture.tail.erase(0, capture.tail.size() - most);
}

void read_available(Capture& capture) {
  std::array<char, 64 * kKiB> block;
  for (size_t reads = 0; capture.pipe && reads < kReadsPerRound; ++reads) {
    const ssize_t size = read(capture.pipe.get(), block.data(), block.size());
    if (size == 0) capture.pipe = {};
    if (size <= 0) return;
    keep(capture, {block.data(), static_cast<size_t>(size)});
    if (static_cast<size_t>(size) < block.size()) return;
  }
}

}  // namespace

std::string Capture::take_excerpt() {
  const char* gap = tail.size() > keep_bytes ? "\n[...]\n" : "";
  return std::exchange(text, {}) + gap + std::exchange(tail, {});
}

void Supervisor::add(Sandbox& sandbox, Duration cpu_time, std::vector<Capture*> captures) {
  for (const Capture* capture : captures) never_block(capture->pipe);
  wards_.push_back({sandbox, std::move(captures), sandbox.cpu_time(), cpu_time, instant_now()});
  next_check_ = instant_now() + kCheckPeriod;
}

void Supervisor::add_capture(const Sandbox& sandbox, Capture& capture) {
  never_block(capture.pipe);
  for (Ward& ward : wards_) {
    if (&ward.sandbox == &sandbox) ward.captures.push_back(&capture);
  }
}

void Supervisor::feed(const Fd& pipe, std::string_view bytes) {
  never_block(pipe);
  fed_pipe_ = pipe.get();
  unfed_ = bytes;
}

Duration Supervisor::cpu_time(const Sandbox& sandbox) const {
  const auto is_its = [&](const Ward& ward) { return &ward.sandbox == &sandbox; };
  return sandbox.cpu_time() - std::ranges::find_if(wards_, is_its)->cpu_before;
}

void Supervisor::run(const std::function<bool()>& is_done) {
  for (;;) {
    if (jail_.is_closed()) throw Fault{"the judge is stopping"};
    for (Ward& ward : wards_) {
      if (ward.sandbox.exit() && !ward.has_ended) end(ward);
    }
    if (is_done() || std::ranges::all_of(wards_, &Ward::has_ended)) break;
    wait();
    if (instant_now() >= next_check_) check_time();
  }
}

void Supervisor::wait() {
  if (!unfed_.empty()) {
    const ssize_t written = write(fed_pipe_, unfed_.data(), unfed_.size());
    if (written > 0) unfed_.remove_prefix(written);
    if (written < 0 && errno == EPIPE) unfed_ = {};
  }
  std::vector<pollfd> watched;
  for (const Ward& ward : wards_) {
    watched.push_back({ward.has_ended ? -1 : ward.sandbox.end_signal().get(), POLLIN});
  }
  for (const Ward& ward : wards_) {
    if (ward.has_ended) continue;
    for (const Capture* capture : ward.captures) watched.push_back({capture->pipe.get(), POLLIN});
  }
  if (!unfed_.empty()) watched.push_back({fed_pipe_, POLLOUT});
  poll(watched.data(), watched.size(), kCheckPeriod.count());

  auto signal = watched.begin();
  for (Ward& ward : wards_) {
    if ((signal++)->revents != 0) {
      end(ward);
    } else if (!ward.has_ended) {
      drain(ward);
    }
  }
}

// The last first, so that what was printed before a result is captured with it.
void Supervisor::drain(Ward& ward) {
  for (auto each = ward.captures.rbegin(); each != ward.captures.rend(); ++each) {
    read_available(**each);
    if ((*each)->total_bytes > (*each)->limit_bytes) ward.sandbox.stop(Exit::Cause::kOutput);
  }
}

void Supervisor::end(Ward& ward) {
  ward.has_ended = true;
  const bool has_run = ward.sandbox.collect();
  drain(ward);
  if (!has_run) {
    const std::string& said = ward.captures.front()->text;
    throw Fault{said.starts_with("bwrap: ") ? std::string{trim(said)} : "the sandbox was killed"};
  }
  // A limit counts even if the program ended before the next check.
  if (ward.sandbox.cpu_time() - ward.cpu_before > ward.cpu_limit) {
    ward.sandbox.overrule(Exit::Cause::kCpuTime);
  }
  for (const Capture* capture : ward.captures) {
    if (capture->total_bytes > capture->limit_bytes) ward.sandbox.overrule(Exit::Cause::kOutput);
  }
}

void Supervisor::check_time() {
  const Instant now = instant_now();
  next_check_ = now + kCheckPeriod;
  for (Ward& ward : wards_) {
    if (ward.sandbox.exit()) continue;
    if (cpu_time(ward.sandbox) > ward.cpu_limit) ward.sandbox.stop(Exit::Cause::kCpuTime);

    const Duration wall_limit = kWallTimeFactor * ward.cpu_limit + kWallTimeMargin;
    if (now - ward.since <= wall_limit) continue;
    Duration excused{};
    for (Ward& other : wards_) {
      const auto starved = std::chrono::floor<Duration>(other.sandbox.cgroup().starved_time());
      other.starved = std::max(other.starved, starved);
      excused += other.starved + (&other == &ward ? Duration{} : cpu_time(other.sandbox));
    }
    if (now - ward.since > std::min(wall_limit + excused, kMaxStretch * wall_limit)) {
      ward.sandbox.stop(Exit::Cause::kWallTime);
    }
  }
}

Ran run_to_end(Jail& jail, const Plan& plan, Budget budget, const Fd& input,
               const std::vector<int>& more) {
  Pipe out = Pipe::make();
  Pipe err = Pipe::make();
  std::vector<int> descriptors{input.get(), out.writer.get(), err.writer.get()};
  descriptors.insert(descriptors.end(), more.begin(), more.end());
  Capture output{std::move(out.reader), budget.output_bytes};
  Capture errors{std::move(err.reader), budget.output_bytes, kExcerptBytes};

  Sandbox sandbox{jail, plan, std::move(descriptors)};
  Supervisor supervisor{jail};
  supervisor.add(sandbox, budget.cpu_time, {&errors, &output});
  supervisor.run();
  return {sandbox.exit().value(), std::move(output.text), errors.take_excerpt(),
          supervisor.cpu_time(sandbox), sandbox.cgroup().peak_bytes()};
}

}  // namespace odeon::judge
