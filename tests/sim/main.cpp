// Runs the real cluster and runtime code through seeded faults, in virtual time.

#include <getopt.h>

#include <array>

#include "config/log.h"
#include "tests/sim/workload.h"

namespace odeon::sim {
namespace {

constexpr const char* kUsage = R"(Usage: odeon-sim [OPTION]...
  --first SEED      Where to start (at random)
  --count N         How many seeds to try (all)
  --seconds N       How long to go on, shared between the workloads (no end)
  --workload NAME   Only this one
  --trace           Print each fault and each swap
  --expect-failure  Succeed only if a seed fails
)";

struct Options {
  uint64_t first = std::random_device{}();
  uint64_t count = UINT64_MAX;
  std::optional<Duration> time;
  std::string workload;
  bool traces = false;
  bool expects_failure = false;
};

std::optional<Options> parse(int argc, char** argv) {
  const std::array<option, 7> flags{{{"first", required_argument, nullptr, 'f'},
                                     {"count", required_argument, nullptr, 'c'},
                                     {"seconds", required_argument, nullptr, 's'},
                                     {"workload", required_argument, nullptr, 'w'},
                                     {"trace", no_argument, nullptr, 't'},
                                     {"expect-failure", no_argument, nullptr, 'e'}}};
  Options options;
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  for (int flag = 0; (flag = getopt_long(argc, argv, "", flags.data(), nullptr)) != -1;) {
    const auto number = parse_count(optarg != nullptr ? optarg : "");
    if (flag == '?' || ((flag == 'f' || flag == 'c' || flag == 's') && !number))
      return std::nullopt;
    if (flag == 'f') options.first = *number;
    if (flag == 'c') options.count = *number;
    if (flag == 's') options.time = std::chrono::seconds{*number};
    if (flag == 'w' && !workloads().contains(options.workload = optarg)) return std::nullopt;
    options.traces |= flag == 't';
    options.expects_failure |= flag == 'e';
  }
  return options;
}

bool passes(const std::string& name, MakeWorkload make, const Options& options, Instant end) {
  uint64_t done = 0;
  for (; done < options.count && instant_now() < end; ++done) {
    try {
      simulate(*make(), options.first + done, options.traces);
    } catch (const std::exception& error) {
      fmt::print("{}\nTo see it again: odeon-sim --workload {} --first {} --count 1 --trace\n",
                 error.what(), name, options.first + done);
      return false;
    }
  }
  fmt::print("{}: {} seeds from {} passed\n", name, done, options.first);
  return true;
}

int run(int argc, char** argv) {
  const auto options = parse(argc, argv);
  if (!options) {
    fmt::print(stderr, "{}", kUsage);
    return 2;
  }
  log::set_level(options->traces ? log::Level::kError : log::Level::kOff);
  auto chosen = workloads();
  if (!options->workload.empty()) chosen = {{options->workload, chosen.at(options->workload)}};
  const bool passed = std::all_of(chosen.begin(), chosen.end(), [&](const auto& workload) {
    const auto share = options->time.value_or(std::chrono::years{1}) / std::ssize(chosen);
    return passes(workload.first, workload.second, *options, instant_now() + share);
  });
  return passed == options->expects_failure ? 1 : 0;
}

}  // namespace
}  // namespace odeon::sim

int main(int argc, char** argv) { return odeon::sim::run(argc, argv); }
