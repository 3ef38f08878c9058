// The list of contests. Each tells it of every change to its schedule and its roster.
#pragma once

#include "actors/judge/contests/contest.pb.h"
#include "runtime/entity.h"

namespace odeon::judge {

class Calendar : public Entity<Nothing> {
 public:
  static constexpr std::string_view kKind = "calendar";
  static constexpr std::string_view kId = "main";
  using Commands = CommandList<CalendarEntry, RosterChange, ListContests, ListUnclosed>;

  void activate(Turn& turn) override;
  size_t derived_bytes() const override;

  void on(Turn& turn, const CalendarEntry& entry);
  void on(Turn& turn, const RosterChange& change);
  // Those that are running, then those to come, then those that have ended; the nearest first.
  Result<CompetitionPage> on(Turn& turn, const ListContests& list);
  Result<CompetitionPage> on(Turn& turn, const ListUnclosed& list);

 private:
  std::map<std::string, CalendarEntry> entries_;
};

}  // namespace odeon::judge
