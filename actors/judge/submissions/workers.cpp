#include "actors/judge/submissions/workers.h"

#include <fmt/core.h>

#include <random>

#include "actors/judge/grading/examination.h"
#include "actors/judge/sandbox/self_test.h"
#include "actors/judge/submissions/errand.h"
#include "actors/judge/submissions/queue.h"
#include "config/log.h"

namespace odeon::judge {
namespace {

using namespace std::chrono_literals;

constexpr Duration kBusyHeartbeat = Queue::kLease / 4;
constexpr Duration kIdleHeartbeat = Queue::kMemberLife / 4;
// A cluster may take longer than this to form, and the node must not wait for it.
constexpr Duration kIntroductionPatience = 1s;
// In case word of a job was lost.
constexpr Duration kIdlePull = 5s;
constexpr Duration kPauseAfterFault = 500ms;
constexpr Duration kSpareLife = 10min;

}  // namespace

Workers::Workers(Backstage& backstage, const Languages& languages, WorkerOptions options)
    : languages_{languages},
      options_{std::move(options)},
      courier_{backstage, options_.cache_bytes},
      name_{backstage.node_name()},
      incarnation_{static_cast<uint64_t>(to_millis(time_now())) ^ std::random_device{}()} {
  node_.set_name(name_);
  open_jail(backstage);
  backstage.watch({Queue::kKind, Queue::kId}, [this] { stir(); });

  std::unique_lock lock{mutex_};
  threads_.emplace_back([this] { keep_in_touch(); });
  if (jail_) threads_.emplace_back([this] { prepare_toolkits(); });
  for (size_t count = 0; count < node_.workers(); ++count)
    threads_.emplace_back([this] { work(); });
  has_news_.wait_for(lock, kIntroductionPatience, [&] { return is_known_; });
}

void Workers::open_jail(const Backstage& backstage) {
  try {
    check_is_hidden(backstage.data_directory(), languages_);
    jail_ = open_tested_jail();
  } catch (const Fault& fault) {
    log::error("the judge is off: {}", fault.what());
    return node_.add_faults(fault.what());
  }
  toolkits_.emplace(*jail_, options_.grading.toolkits);
  node_.set_workers(options_.count);
  for (const Language& language : languages_.all()) {
    if (const auto tool = language.missing_tool()) {
      node_.add_faults(fmt::format("{} is not offered: {} is missing", language.id, *tool));
      log::warn("{}", *node_.faults().rbegin());
    } else {
      node_.add_languages(language.id);
    }
  }
}

void Workers::stop() {
  {
    const std::lock_guard lock{mutex_};
    is_stopping_ = true;
  }
  courier_.hurry();
  if (jail_) jail_->close();
  may_have_work_.notify_all();
  has_news_.notify_all();
  for (std::thread& thread : std::exchange(threads_, {})) thread.join();
  toolkits_.reset();
  jail_.reset();
  try {
    courier_.ask<Queue>(Queue::kId, heartbeat());
  } catch (const Fault& fault) {
    log::info("the judge's jobs will wait for their leases to end: {}", fault.what());
  }
}

void Workers::prepare_toolkits() {
  for (const Language& language : languages_.all()) {
    try {
      if (!language.missing_tool()) toolkits_->plan_for(language);
    } catch (const Fault& fault) {
      if (jail_->is_closed()) return;
      log::error("{} is not offered: {}", language.id, fault.what());
      const std::lock_guard lock{mutex_};
      node_.add_faults(language.id + " is not offered: its toolkit cannot be built");
      node_.mutable_languages()->erase(std::ranges::find(node_.languages(), language.id));
    }
  }
}

Heartbeat Workers::heartbeat() {
  const std::lock_guard lock{mutex_};
  Heartbeat beat;
  *beat.mutable_node() = node_;
  beat.set_incarnation(incarnation_);
  beat.set_is_leaving(is_stopping_);
  for (const std::string& id : holding_) beat.add_holding(id);
  return beat;
}

void Workers::keep_in_touch() {
  Instant due;
  for (int faults_told = 0;;) {
    const Heartbeat beat = heartbeat();
    if (beat.holding_size() > 0 || beat.node().faults_size() > faults_told || instant_now() > due) {
      try {
        courier_.ask<Queue>(Queue::kId, beat);
        due = instant_now() + kIdleHeartbeat;
        faults_told = beat.node().faults_size();
      } catch (const Fault& fault) {
        log::warn("the judge's queue cannot be reached: {}", fault.what());
      }
    }
    std::unique_lock lock{mutex_};
    if (!is_known_ && due != Instant{}) {
      is_known_ = is_stirred_ = true;
      has_news_.notify_all();
      may_have_work_.notify_one();
    }
    if (has_news_.wait_for(lock, kBusyHeartbeat, [&] { return is_stopping_; })) return;
  }
}

void Workers::stir() {
  const std::lock_guard lock{mutex_};
  is_stirred_ = true;
  may_have_work_.notify_one();
}

void Workers::work() {
  Grader grader{*jail_, *toolkits_, languages_, options_.grading.compile_time};
  for (Instant worked_at = instant_now();;) {
    std::unique_lock lock{mutex_};
    may_have_work_.wait_for(lock, kIdlePull, [&] { return is_stirred_ || is_stopping_; });
    if (is_stopping_) return;
    is_stirred_ = false;
    if (!is_known_) continue;
    lock.unlock();
    try {
      while (!jail_->is_closed() && work_once(grader)) worked_at = instant_now();
    } catch (const std::exception& fault) {
      if (jail_->is_closed()) return;
      log::warn("a judge's worker failed: {}", fault.what());
      std::this_thread::sleep_for(kPauseAfterFault);
      stir();
    }
    if (instant_now() - worked_at > kSpareLife) grader.rest();
  }
}

bool Workers::work_once(Grader& grader) {
  Pull pull;
  pull.set_node(name_);
  const Pulled pulled = courier_.ask<Queue>(Queue::kId, pull);
  if (!pulled.has_job()) {
    // Only with nothing else to do: it saves time for the next job, but no work.
    grader.start_ahead();
    return false;
  }
  if (pulled.has_more()) stir();

  const std::string& id = pulled.job().submission_id();
  std::unique_lock lock{mutex_};
  const auto held = holding_.insert(id);
  lock.unlock();
  const std::shared_ptr<void> release{nullptr, [&](void* /*nothing*/) {
                                        const std::lock_guard again{mutex_};
                                        holding_.erase(held);
                                      }};
  try {
    run_errand(pulled.job(), courier_, grader, languages_);
  } catch (const std::exception&) {
    Abandon abandon;
    abandon.set_submission_id(id);
    abandon.set_node(name_);
    if (!jail_->is_closed()) courier_.tell<Queue>(Queue::kId, abandon);
    throw;
  }
  return true;
}

}  // namespace odeon::judge
