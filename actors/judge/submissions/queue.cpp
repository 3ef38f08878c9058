#include "actors/judge/submissions/queue.h"

#include "actors/judge/submissions/submission.h"

namespace odeon::judge {
namespace {

constexpr char kJobs = 'j';  // By submission.
constexpr size_t kBytesPerJob = 600;
constexpr Duration kLeaseCheckPeriod{1000};

Finish given_up(const Job& job) {
  Finish finish;
  finish.set_round(job.round());
  finish.mutable_report()->set_verdict(JUDGE_ERROR);
  finish.mutable_report()->set_detail(
      "The judge failed " + std::to_string(job.attempts()) +
      " times to run this submission. The server's log has the cause.");
  return finish;
}

}  // namespace

void Queue::activate(Turn& turn) {
  turn.scan<Job>(Rows::in(kJobs), [&](Job job) {
    add(std::move(job));
    return true;
  });
}

size_t Queue::derived_bytes() const { return jobs_.size() * kBytesPerJob; }

Result<Room> Queue::on(Turn& /*turn*/, const CheckRoom& request) {
  const size_t own =
      contest_.waiting_of(request.user_id()) + practice_.waiting_of(request.user_id());
  Room room;
  room.set_is_full(waiting_since_.size() >= (own < kModestShare ? capacity_ : capacity_ / 2));
  for (const QueueState::Member& one : state_.members()) {
    if (one.node().workers() > 0) room.set_has_workers(true);
    if (std::ranges::count(one.node().languages(), request.language()) > 0) {
      room.set_is_offered(true);
    }
  }
  return room;
}

void Queue::on(Turn& turn, const Job& job) {
  if (jobs_.contains(job.submission_id())) take(job.submission_id());
  Job added = job;
  state_.set_last_number(state_.last_number() + 1);
  added.set_number(state_.last_number());
  added.set_lap(lane_of(job).lap_for(
      job.user_id(), job.is_for_contest() ? state_.contest_lap() : state_.practice_lap()));
  added.set_queued_at(to_millis(turn.now()));
  store(turn, std::move(added));
}

void Queue::on(Turn& turn, const Heartbeat& beat) {
  const std::string& name = beat.node().name();
  auto& members = *state_.mutable_members();
  const auto is_silent = [&](const QueueState::Member& one) {
    return one.node().name() != name &&
           from_millis(one.node().heard_at()) + kMemberLife < turn.now();
  };
  members.erase(std::remove_if(members.begin(), members.end(), is_silent), members.end());

  QueueState::Member& self = member(name) != nullptr ? *member(name) : *members.Add();
  const bool has_restarted = self.incarnation() != beat.incarnation();
  *self.mutable_node() = beat.node();
  self.mutable_node()->set_heard_at(to_millis(turn.now()));
  self.set_incarnation(beat.incarnation());

  for (const std::string& id : leased([&](const Job& job) { return job.node() == name; })) {
    if (has_restarted || beat.is_leaving()) {
      release(turn, id, has_restarted);
    } else if (std::ranges::count(beat.holding(), id) > 0) {
      Job job = take(id);
      job.set_lease_ends_at(to_millis(turn.now() + kLease));
      store(turn, std::move(job));
    }
  }
}

Result<Pulled> Queue::on(Turn& turn, const Pull& pull) {
  Pulled pulled;
  const QueueState::Member* puller = member(pull.node());
  const Job* next = puller != nullptr ? next_for(puller->node()) : nullptr;
  if (next == nullptr) return pulled;

  Job job = take(next->submission_id());
  if (job.is_for_contest()) {
    state_.set_contest_lap(std::max(state_.contest_lap(), job.lap()));
    state_.set_contest_streak(std::min(state_.contest_streak() + 1, kContestShare));
  } else {
    state_.set_practice_lap(std::max(state_.practice_lap(), job.lap()));
    state_.set_contest_streak(0);
  }
  job.set_node(pull.node());
  job.set_attempts(job.attempts() + 1);
  job.set_lease_ends_at(to_millis(turn.now() + kLease));
  *pulled.mutable_job() = job;
  store(turn, std::move(job));
  pulled.set_has_more(!waiting_since_.empty());

  if (!state_.watches_leases()) on(turn, ExpireLeases{});
  return pulled;
}

void Queue::on(Turn& turn, const Abandon& abandon) {
  const std::string& id = abandon.submission_id();
  if (leased_.contains(id) && jobs_.at(id).node() == abandon.node()) release(turn, id, true);
}

void Queue::on(Turn& turn, const Settled& settled) {
  const auto job = jobs_.find(settled.submission_id());
  if (job == jobs_.end() || job->second.round() != settled.round()) return;
  turn.erase(row(kJobs, settled.submission_id()));
  take(settled.submission_id());
}

void Queue::on(Turn& turn, const ExpireLeases& timer) {
  const auto has_expired = [&](const Job& job) {
    return from_millis(job.lease_ends_at()) <= turn.now();
  };
  for (const std::string& id : leased(has_expired)) release(turn, id, true);
  state_.set_watches_leases(!leased_.empty());
  if (!leased_.empty()) turn.set_timer("leases", turn.now() + kLeaseCheckPeriod, timer);
}

Result<QueueStatus> Queue::on(Turn& turn, const GetQueue& /*request*/) {
  QueueStatus status;
  status.set_waiting(waiting_since_.size());
  status.set_running(leased_.size());
  if (!waiting_since_.empty()) {
    const std::chrono::duration<double> wait = turn.now() - from_millis(*waiting_since_.begin());
    status.set_oldest_wait_seconds(std::max(0.0, wait.count()));
  }
  for (const QueueState::Member& one : state_.members()) *status.add_nodes() = one.node();
  return status;
}

const Job* Queue::next_for(const JudgeNode& node) {
  const Job* contest = contest_.first(node.languages());
  const Job* practice = practice_.first(node.languages());
  if (contest == nullptr || practice == nullptr) return contest != nullptr ? contest : practice;
  return state_.contest_streak() < kContestShare ? contest : practice;
}

QueueState::Member* Queue::member(const std::string& name) {
  for (QueueState::Member& one : *state_.mutable_members()) {
    if (one.node().name() == name) return &one;
  }
  return nullptr;
}

void Queue::add(Job job) {
  Job& kept = jobs_[job.submission_id()];
  kept = std::move(job);
  if (kept.has_node()) {
    leased_.insert(kept.submission_id());
  } else {
    lane_of(kept).add(kept);
    waiting_since_.insert(kept.queued_at());
  }
}

void Queue::store(Turn& turn, Job job) {
  turn.put(row(kJobs, job.submission_id()), job);
  // Idle workers watch for this.
  if (!job.has_node()) turn.publish(make_event(kQueueStream, job.number(), "waiting", Nothing{}));
  add(std::move(job));
}

Job Queue::take(const std::string& submission_id) {
  const auto entry = jobs_.extract(submission_id);
  Job& job = entry.mapped();
  if (job.has_node()) {
    leased_.erase(job.submission_id());
  } else {
    lane_of(job).remove(job);
    waiting_since_.erase(waiting_since_.find(job.queued_at()));
  }
  return std::move(job);
}

void Queue::release(Turn& turn, const std::string& submission_id, bool counts_as_attempt) {
  Job job = take(submission_id);
  if (!counts_as_attempt) job.set_attempts(job.attempts() - 1);
  if (job.attempts() >= kMaxAttempts) {
    turn.erase(row(kJobs, submission_id));
    return turn.send<Submission>(submission_id, given_up(job));
  }
  job.clear_node();
  store(turn, std::move(job));
}

std::vector<std::string> Queue::leased(const std::function<bool(const Job&)>& wanted) const {
  std::vector<std::string> ids;
  for (const std::string& id : leased_) {
    if (wanted(jobs_.at(id))) ids.push_back(id);
  }
  return ids;
}

}  // namespace odeon::judge
