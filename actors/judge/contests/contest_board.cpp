// Reading a contest's standings, and following its streams.

#include <xxhash.h>

#include "actors/judge/contests/contest.h"

namespace odeon::judge {
namespace {

uint64_t digest_of(const Leaderboard& board) {
  const std::string bytes = board.SerializeAsString();
  return XXH3_64bits(bytes.data(), bytes.size());
}

// The seq of a current value is never 0.
Event board_event(uint64_t pushes, const Leaderboard& board) {
  return make_event(kLeaderboardStream, pushes + 1, "leaderboard", board);
}

}  // namespace

Result<BoardPage> Contest::on(Turn& turn, const ReadBoard& read) {
  if (auto visible = check_visible(turn, read.viewer()); !visible) return Refused{visible.error()};
  if (read.has_around() && !standings(turn).contains(read.around())) {
    return not_found("around: that user is not registered");
  }
  BoardPage page;
  *page.mutable_board() = board(turn, read);
  page.set_roster_only(state_.roster_only());
  return page;
}

Result<BoardExport> Contest::on(Turn& turn, const ExportBoard& request) {
  if (auto exists = check_exists(turn); !exists) return Refused{exists.error()};
  const bool is_admin = !request.as_public();
  BoardExport all;
  *all.mutable_competition() = describe(turn, is_admin);
  all.mutable_competition()->set_read_at(to_millis(turn.now()));
  if (state_.has_unfrozen_at()) all.set_unfrozen_at(state_.unfrozen_at());
  if (is_final(turn, is_admin)) all.set_final_at(state_.final_at());
  standings(turn).read(view_for(is_admin), 0, SIZE_MAX, [&](Standing& standing) {
    add_cells(turn, view_for(is_admin), standing);
    all.add_rows(standing.SerializeAsString());
  });
  return all;
}

void Contest::on(Turn& turn, const PushBoard& /*timer*/) {
  state_.set_is_push_due(false);
  state_.set_pushed_at(to_millis(turn.now()));
  const Leaderboard now = top(turn);
  const uint64_t digest = digest_of(now);
  if (digest == state_.pushed_digest()) return;
  state_.set_pushed_digest(digest);
  state_.set_pushes(state_.pushes() + 1);
  turn.publish(board_event(state_.pushes(), now));
}

Result<StreamPage> Contest::on(Turn& turn, const ReadStream& read) {
  if (auto exists = check_exists(turn); !exists) return Refused{exists.error()};
  StreamPage page;
  if (read.stream() == kLeaderboardStream) {
    page = current_value(board_event(state_.pushes(), top(turn)));
  } else if (read.stream() == kCompetitionStream) {
    page = current_value(competition_event(turn));
  } else {
    page.set_first(1);
    page.set_last(state_.announcements());
    const Rows rows = Rows::in(kAnnouncements).after(row(kAnnouncements, read.after()));
    turn.scan<Announcement>(rows, [&](const Announcement& one) {
      if (static_cast<uint32_t>(page.events_size()) == read.limit()) return false;
      *page.add_events() = make_event(kAnnouncementStream, one.id(), "announcement", one);
      return true;
    });
  }
  if (state_.roster_only()) page.set_owner(listed_followers(state_.roster_version()));
  return page;
}

Standings& Contest::standings(Turn& turn) {
  if (standings_) return *standings_;
  Standings& all = standings_.emplace(schedule().scoring());
  turn.scan<Entrant>(Rows::in(kEntrants), [&](const Entrant& entrant) {
    all.set(entrant);
    return true;
  });
  return all;
}

Leaderboard Contest::board(Turn& turn, const ReadBoard& read) {
  const bool is_admin = read.viewer().is_admin() && !read.as_public();
  const View view = view_for(is_admin);
  const Standings& all = standings(turn);
  size_t skip = std::min<size_t>(read.skip(), all.size());
  if (read.has_around()) {
    const size_t place = all.place_of(read.around(), view);
    const size_t rows = std::min<size_t>(read.limit(), all.size());
    skip = std::min(place - std::min(place, rows / 2), all.size() - rows);
  }
  Leaderboard page;
  page.set_total(all.size());
  page.set_offset(skip);
  page.set_frozen(!is_admin && is_frozen_at(turn.now()));
  page.set_final(is_final(turn, is_admin));
  all.read(view, skip, read.limit(), [&](Standing& standing) {
    if (read.with_cells()) add_cells(turn, view, standing);
    for (int problem = 0; problem < standing.cells_size(); ++problem) {
      standing.mutable_cells(problem)->set_problem_id(schedule().problems(problem));
    }
    page.add_items()->Swap(&standing);
  });
  return page;
}

// There are none before the start, when the problems are secret.
void Contest::add_cells(Turn& turn, View view, Standing& standing) const {
  if (!has_started(turn)) return;
  const Entrant entrant = turn.get<Entrant>(row(kEntrants, standing.user_id())).value();
  for (const Tally& tally : tallies_of(entrant, view)) {
    Cell& cell = *standing.add_cells();
    cell.set_solved(tally.has_solved_ms());
    cell.set_rejected(tally.rejected());
    cell.set_pending(tally.pending());
    if (tally.has_solved_ms()) cell.set_time_seconds(tally.solved_ms() / 1000);
  }
  while (standing.cells_size() < schedule().problems_size()) standing.add_cells();
}

Leaderboard Contest::top(Turn& turn) {
  ReadBoard read;
  read.set_limit(kPushedRows);
  return board(turn, read);
}

void Contest::push_soon(Turn& turn) {
  if (state_.is_push_due()) return;
  state_.set_is_push_due(true);
  const Time earliest = from_millis(state_.pushed_at()) + kPushPeriod;
  turn.set_timer("push", std::clamp(earliest, turn.now(), turn.now() + kPushPeriod), PushBoard{});
}

}  // namespace odeon::judge
