#include "actors/judge/contests/calendar.h"

#include <set>

#include "actors/judge/contests/contest.h"

namespace odeon::judge {
namespace {

constexpr char kEntries = 'c';  // By contest.
constexpr char kRosters = 'r';  // By the length of the user, the user and the contest: its Name.
constexpr size_t kBytesPerEntry = 512;

std::pair<int, int64_t> place_of(const CompetitionSummary& contest) {
  if (contest.status() == Competition::RUNNING) return {0, contest.ends_at()};
  if (contest.status() == Competition::UPCOMING) return {1, contest.starts_at()};
  return {2, -contest.ends_at()};
}

CompetitionSummary as_of(Time now, const CalendarEntry& entry) {
  CompetitionSummary contest = entry.summary();
  contest.set_status(status_at(now, contest.starts_at(), contest.ends_at()));
  return contest;
}

}  // namespace

void Calendar::activate(Turn& turn) {
  turn.scan<CalendarEntry>(Rows::in(kEntries), [&](const CalendarEntry& entry) {
    entries_[entry.summary().id()] = entry;
    return true;
  });
}

size_t Calendar::derived_bytes() const { return entries_.size() * kBytesPerEntry; }

void Calendar::on(Turn& turn, const CalendarEntry& entry) {
  CalendarEntry& known = entries_[entry.summary().id()];
  if (known.revision() >= entry.revision()) return;
  known = entry;
  turn.put(row(kEntries, entry.summary().id()), entry);
}

void Calendar::on(Turn& turn, const RosterChange& change) {
  Name contest;
  contest.set_text(change.competition_id());
  for (const std::string& user : change.users()) {
    const std::string key = row(kRosters, user.size(), user, contest.text());
    change.is_listed() ? turn.put(key, contest) : turn.erase(key);
  }
}

Result<CompetitionPage> Calendar::on(Turn& turn, const ListContests& list) {
  const std::string& user = list.viewer().user_id();
  std::set<std::string> invitations;
  turn.scan<Name>(Rows::in(kRosters, user.size(), user), [&](const Name& contest) {
    invitations.insert(contest.text());
    return true;
  });
  std::vector<CompetitionSummary> found;
  for (const auto& [id, entry] : entries_) {
    if (entry.summary().roster_only() && !list.viewer().is_admin() && !invitations.contains(id)) {
      continue;
    }
    found.push_back(as_of(turn.now(), entry));
  }
  std::ranges::stable_sort(found, {}, place_of);

  CompetitionPage page;
  page.set_total(found.size());
  for (size_t at = list.skip(); at < found.size() && at - list.skip() < list.limit(); ++at) {
    *page.add_items() = std::move(found[at]);
  }
  return page;
}

Result<CompetitionPage> Calendar::on(Turn& turn, const ListUnclosed& /*list*/) {
  CompetitionPage page;
  for (const auto& [id, entry] : entries_) {
    if (!entry.is_closed() && turn.now() >= from_millis(entry.summary().ends_at())) {
      *page.add_items() = as_of(turn.now(), entry);
    }
  }
  return page;
}

}  // namespace odeon::judge
