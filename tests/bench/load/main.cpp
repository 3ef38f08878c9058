// odeon-load runs one trial against servers that are already running. It prints `started` once all
// its clients are connected, and then the outcome as one line of JSON. It exits with 0 if the
// trial passed, 1 if it failed and 2 if it could not be run.

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "load/trial.h"

namespace odeon::load {
namespace {

struct Options {
  Plan plan;
  std::string protocol = "odeon";
  std::string token;
};

void declare_options(CLI::App& app, Options& options) {
  Plan& plan = options.plan;
  app.option_defaults()->always_capture_default();
  app.add_option("--address", plan.addresses, "IPV4:PORT of each server")->required();
  app.add_option("--protocol", options.protocol)
      ->check(CLI::IsMember(
          {"odeon", "odeon-sse", "bun", "bun-batched", "nats", "jetstream", "nchan"}));
  app.add_option("--token", options.token, "Odeon's token for the user u1, named Bot")
      ->envname("ODEON_TOKEN");
  app.add_option("--videos", plan.videos)->check(CLI::PositiveNumber);
  auto* viewers = app.add_option("--viewers", plan.viewers, "Viewers of each video");
  app.add_option("--posters", plan.posters, "Connections that post")->check(CLI::PositiveNumber);
  app.add_option_function<double>(
         "--seconds", [&plan](double seconds) { plan.duration = Seconds(seconds); },
         "How long to post (3)")
      ->check(CLI::PositiveNumber);

  auto* rate = app.add_option("--rate", plan.rate, "Open loop: posts a second, over all videos")
                   ->check(CLI::NonNegativeNumber);
  app.add_option_function<double>(
      "--p99-ms", [&plan](double ms) { plan.p99_limit = Seconds(ms / 1000); },
      "The limit on p99 from post to viewer (200)");
  app.add_option_function<double>(
         "--warm-up", [&plan](double seconds) { plan.warm_up = Seconds(seconds); },
         "Seconds of untimed posts before the rest (0)")
      ->check(CLI::NonNegativeNumber);
  app.add_flag("--cut-short", plan.cut_short, "Stop as soon as the limit cannot be met");

  auto* in_flight = app.add_option("--in-flight", plan.in_flight, "Closed loop: unanswered posts")
                        ->excludes(rate, viewers);
  app.add_option("--posts", plan.max_posts, "Stop the closed loop after this many")
      ->needs(in_flight);
}

std::unique_ptr<Protocol> make_protocol(const Options& options) {
  if (options.protocol == "bun") return bun_protocol();
  if (options.protocol == "bun-batched") return batched_bun_protocol();
  if (options.protocol == "nats") return nats_protocol();
  if (options.protocol == "jetstream") return jetstream_protocol(options.plan.posters);
  if (options.protocol == "nchan") return nchan_protocol();
  if (options.protocol == "odeon-sse") return odeon_sse_protocol(options.token);
  return odeon_websocket_protocol(options.token);
}

std::string_view name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::kPassed:
      return "passed";
    case Verdict::kSlow:
      return "slow";
    case Verdict::kMissing:
      return "missing";
    case Verdict::kWrong:
      break;
  }
  return "wrong";
}

std::string to_json(const std::string& text) {
  std::string json = "\"";
  for (const unsigned char c : text) {
    const bool plain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
    json += plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\u{:04x}", c);
  }
  return json + '"';
}

std::string to_json(const Percentiles& latency) {
  return fmt::format(R"({{"p50":{:.2f},"p99":{:.2f},"max":{:.2f}}})", latency.p50.count() * 1000,
                     latency.p99.count() * 1000, latency.max.count() * 1000);
}

std::string to_json(const Outcome& outcome) {
  return fmt::format(R"({{"verdict":"{}","detail":{},"seconds":{:.3f},"posted":{},)"
                     R"("acknowledged":{},"delivered":{},"deliveryMs":{},"replyMs":{}}})",
                     name_of(outcome.verdict), to_json(outcome.detail), outcome.elapsed.count(),
                     outcome.posted, outcome.acknowledged, outcome.delivered,
                     to_json(outcome.delivery), to_json(outcome.reply));
}

void print_line(std::string_view line) {
  fmt::print("{}\n", line);
  std::fflush(stdout);
}

// Takes all the descriptors that are allowed, and has short sleeps end on time.
void prepare_process() {
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
  prctl(PR_SET_TIMERSLACK, 1000UL);
}

int run(int argc, char** argv) {
  CLI::App app("Posts comments, and checks every reply and every delivery");
  Options options;
  declare_options(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const std::unique_ptr<Protocol> protocol = make_protocol(options);
  if (options.plan.in_flight > 0 && !protocol->acknowledges_posts()) {
    throw std::invalid_argument("--in-flight needs a protocol that acknowledges posts");
  }

  prepare_process();
  bool passed = false;
  run_trial(
      options.plan, *protocol, [] { print_line("started"); },
      [&](const Outcome& outcome) {
        print_line(to_json(outcome));
        passed = outcome.verdict == Verdict::kPassed;
      });
  return passed ? 0 : 1;
}

}  // namespace
}  // namespace odeon::load

int main(int argc, char** argv) {
  try {
    return odeon::load::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "odeon-load: %s\n", error.what());
    return 2;
  }
}
