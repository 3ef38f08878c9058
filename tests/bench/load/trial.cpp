#include "load/trial.h"

#include <fmt/core.h>
#include <sys/epoll.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <thread>

#include "load/connection.h"
#include "load/poster.h"
#include "load/viewer.h"

namespace odeon::load {
namespace {

using namespace std::chrono_literals;

constexpr size_t kReceiveBufferSize = 256 * 1024;
constexpr size_t kSocketsPerPoll = 32;   // Few, so that reading never holds up a post for long.
constexpr size_t kOpeningsAtOnce = 128;  // Well inside any server's listen backlog.
constexpr auto kPostTick = 1ms;          // Posts due within it share a write.
constexpr auto kNap = 100us;             // See `Trial::poll`.
constexpr auto kPatience = 10s;          // For a connection, or for the last replies and events.
constexpr auto kWatchForRepeats = 20ms;  // After the last event.

Schedule schedule_of(const Plan& plan) {
  // Until the start is known, any event is one that came too soon.
  return {plan.videos, Seconds(plan.rate > 0 ? 1 / plan.rate : 1), Clock::now() + 24h};
}

uint64_t posts_in(Seconds duration, const Plan& plan) {
  return static_cast<uint64_t>(std::ceil(plan.rate * duration.count()));
}

class Trial {
 public:
  Trial(const Plan& plan, const Protocol& protocol)
      : plan_(plan),
        protocol_(protocol),
        schedule_(schedule_of(plan)),
        warm_up_posts_(posts_in(plan.warm_up, plan)),
        planned_posts_(warm_up_posts_ + posts_in(plan.duration, plan)),
        deliveries_(schedule_.interval * plan.videos) {}

  void connect() {
    for (uint64_t video = 0; plan_.viewers > 0 && video < plan_.videos; ++video) {
      Transcript& transcript = transcripts_.emplace_back(video, planned_posts_ / plan_.videos + 1);
      for (uint64_t i = 0; i < plan_.viewers; ++i) {
        open(viewers_, protocol_.viewer(video),
             std::make_unique<Viewer>(protocol_, schedule_, transcript, deliveries_));
      }
    }
    const uint64_t posters = protocol_.needs_poster_for_each_video()
                                 ? plan_.videos
                                 : std::min(plan_.posters, plan_.videos);
    for (uint64_t video = 0; video < posters; ++video) {
      open(posters_, protocol_.poster(video),
           std::make_unique<Poster>(protocol_.posting(), schedule_, ledger_));
    }
    await_openings();
    poll_for(protocol_.settle_time());
  }

  Outcome run() {
    Outcome outcome;
    const Time start = Clock::now();
    schedule_.start = start;
    try {
      if (plan_.in_flight > 0) {
        run_closed_loop();
      } else if (plan_.rate > 0) {
        warm_up();
        run_open_loop(planned_posts_);
      } else {
        poll_for(plan_.duration);
      }
      await_the_rest();
      outcome.elapsed = Clock::now() - start;
      poll_for(kWatchForRepeats);
      judge();
    } catch (const Failure& failure) {
      outcome.elapsed = Clock::now() - start;
      outcome.verdict = failure.verdict();
      outcome.detail = failure.what();
    }
    outcome.posted = ledger_.posted();
    outcome.acknowledged = ledger_.replies().count();
    outcome.delivered = deliveries_.count();
    outcome.delivery = deliveries_.percentiles();
    outcome.reply = ledger_.replies().percentiles();
    return outcome;
  }

 private:
  void open(std::deque<Connection>& group, Opening opening, std::unique_ptr<Client> client) {
    const std::string& address = plan_.addresses[group.size() % plan_.addresses.size()];
    opening_.push_back(&group.emplace_back(address, std::move(opening), std::move(client), epoll_));
    if (opening_.size() == kOpeningsAtOnce) await_openings();
  }

  void await_openings() {
    const Time deadline = Clock::now() + kPatience;
    while (!std::ranges::all_of(opening_, &Connection::ready)) {
      if (Clock::now() > deadline) throw std::runtime_error("the server left a request unanswered");
      poll();
    }
    opening_.clear();
  }

  // Lets the server compile, allocate and open its TCP windows, and then catch up.
  void warm_up() {
    run_open_loop(warm_up_posts_);
    await_the_rest();
    deliveries_.forget_values();
    ledger_.forget_latencies();
    schedule_.start += Clock::now() - schedule_.due(warm_up_posts_);
    timing_ = true;
  }

  void run_open_loop(uint64_t posts) {
    Time next_tick = schedule_.start;
    while (ledger_.posted() < posts) {
      const Time now = Clock::now();
      if (now >= next_tick) {
        post_up_to(std::min(posts, schedule_.count_due_by(now)), now);
        next_tick = std::max(now + kPostTick, schedule_.due(ledger_.posted()));
      }
      poll();
      give_up_if_hopeless();
    }
  }

  void run_closed_loop() {
    for (Time now = schedule_.start;
         now - schedule_.start < plan_.duration && ledger_.posted() < plan_.max_posts;
         now = Clock::now()) {
      post_up_to(std::min(plan_.max_posts, ledger_.replies().count() + plan_.in_flight), now);
      poll();
    }
  }

  void post_up_to(uint64_t count, Time now) {
    const uint64_t first = ledger_.posted();
    for (uint64_t number = first; number < count; ++number) {
      protocol_.append_post(schedule_.post(number), poster_of(number).output());
      ledger_.add(plan_.in_flight > 0 ? now : schedule_.due(number));
    }
    for (uint64_t number = first; number < count; ++number) poster_of(number).flush();
  }

  Connection& poster_of(uint64_t number) {
    return posters_[schedule_.post(number).video % posters_.size()];
  }

  void await_the_rest() {
    const uint64_t events = ledger_.posted() * plan_.viewers;
    const uint64_t replies = protocol_.acknowledges_posts() ? ledger_.posted() : 0;
    const Time deadline = Clock::now() + kPatience;
    while (deliveries_.count() < events || ledger_.replies().count() < replies) {
      if (Clock::now() > deadline) {
        throw Failure(Verdict::kMissing, fmt::format("{} deliveries and {} replies never came",
                                                     events - deliveries_.count(),
                                                     replies - ledger_.replies().count()));
      }
      poll();
      give_up_if_hopeless();
    }
  }

  // The 99th percentile is lost once more than 1% of the timed deliveries are overdue.
  void give_up_if_hopeless() const {
    if (!plan_.cut_short || !timing_) return;
    const Time cutoff = Clock::now() - std::chrono::ceil<Clock::duration>(plan_.p99_limit);
    const uint64_t owed = std::min(planned_posts_, schedule_.count_due_by(cutoff)) * plan_.viewers;
    const uint64_t allowed = (planned_posts_ - warm_up_posts_) * plan_.viewers / 100;
    if (owed > deliveries_.count() + allowed) {
      throw Failure(Verdict::kSlow, "over 1% of deliveries are overdue");
    }
  }

  void judge() const {
    if (deliveries_.count() != ledger_.posted() * plan_.viewers) {
      throw Failure(Verdict::kWrong, "more events came than were posted");
    }
    if (deliveries_.percentiles().p99 >= plan_.p99_limit) {
      throw Failure(Verdict::kSlow, "p99 is over the limit");
    }
  }

  void poll_for(Seconds duration) {
    const Time start = Clock::now();
    while (Clock::now() - start < duration) poll();
  }

  // With nothing to read it naps, and does not block in epoll. Waking a blocked reader is work
  // that the kernel does on the server's core, and that remote viewers would not cause.
  void poll() {
    std::array<epoll_event, kSocketsPerPoll> events;
    const int count = epoll_wait(epoll_.get(), events.data(), events.size(), 0);
    if (count <= 0) {
      std::this_thread::sleep_for(kNap);
      return;
    }
    for (const epoll_event& event : std::span(events).first(static_cast<size_t>(count))) {
      static_cast<Connection*>(event.data.ptr)->handle(event.events, buffer_);
    }
  }

  const Plan& plan_;
  const Protocol& protocol_;
  Schedule schedule_;
  const uint64_t warm_up_posts_;
  const uint64_t planned_posts_;  // With those of the warm-up.
  bool timing_ = false;
  Latencies deliveries_;
  Ledger ledger_;
  std::deque<Transcript> transcripts_;
  Descriptor epoll_{epoll_create1(0)};
  std::deque<Connection> viewers_;
  std::deque<Connection> posters_;
  std::vector<Connection*> opening_;
  std::vector<char> buffer_ = std::vector<char>(kReceiveBufferSize);
};

}  // namespace

void run_trial(const Plan& plan, const Protocol& protocol, const std::function<void()>& on_start,
               const std::function<void(const Outcome&)>& on_end) {
  Trial trial(plan, protocol);
  trial.connect();
  on_start();
  on_end(trial.run());
}

}  // namespace odeon::load
