// Who takes part in a contest, who may see it, and what they are told.

#include <fmt/core.h>

#include <unordered_set>

#include "actors/judge/contests/calendar.h"
#include "actors/judge/contests/contest.h"

namespace odeon::judge {
namespace {

// Bounds a message to the calendar.
constexpr size_t kUsersPerChange = 1000;

void tell_calendar(Turn& turn, const std::vector<std::string>& users, bool is_listed) {
  for (size_t at = 0; at < users.size(); at += kUsersPerChange) {
    RosterChange change;
    change.set_competition_id(std::string{turn.id()});
    change.set_is_listed(is_listed);
    for (size_t one = at; one < std::min(at + kUsersPerChange, users.size()); ++one) {
      change.add_users(users[one]);
    }
    turn.send<Calendar>(Calendar::kId, change);
  }
}

}  // namespace

Result<Registration> Contest::on(Turn& turn, const Register& request) {
  if (auto visible = check_visible(turn, request.viewer()); !visible) {
    return Refused{visible.error()};
  }
  const std::string& user = request.viewer().user_id();
  std::optional<Entrant> entrant = turn.get<Entrant>(row(kEntrants, user));
  if (!entrant) {
    if (has_ended(turn)) return refuse(CONFLICT, "competition_over", "the competition has ended");
    if (state_.contestants() == kMaxContestants) {
      return refuse(CONFLICT, "competition_full",
                    fmt::format("the competition has {} contestants", kMaxContestants));
    }
    state_.set_contestants(state_.contestants() + 1);
    state_.set_last_entrant(state_.last_entrant() + 1);
    entrant.emplace().set_user_id(user);
    entrant->set_number(state_.last_entrant());
    entrant->set_name(request.name());
    store(turn, *entrant);
    push_soon(turn);
  }
  Registration registration;
  registration.set_competition_id(std::string{turn.id()});
  registration.set_user_id(user);
  registration.set_name(entrant->name());
  return registration;
}

Result<Competition> Contest::on(Turn& turn, const SetRoster& roster) {
  if (auto exists = check_exists(turn); !exists) return Refused{exists.error()};
  const std::unordered_set<std::string_view> wanted{roster.users().begin(), roster.users().end()};
  std::vector<std::string> removed;
  turn.scan<Name>(Rows::in(kRoster), [&](const Name& user) {
    if (!wanted.contains(user.text())) removed.push_back(user.text());
    return true;
  });
  for (const std::string& user : removed) turn.erase(row(kRoster, user));
  state_.set_roster_size(state_.roster_size() - removed.size());
  tell_calendar(turn, removed, /*is_listed=*/false);
  add_to_roster(turn, roster.users());
  if (!state_.roster_only() || !removed.empty()) limit_to_roster(turn);
  announce(turn);
  return describe(turn, /*is_admin=*/true);
}

Result<Competition> Contest::on(Turn& turn, const Invitation& invitation) {
  if (auto exists = check_exists(turn); !exists) return Refused{exists.error()};
  if (!state_.roster_only()) return refuse(CONFLICT, "no_roster", "the competition is open to all");
  if (state_.roster_size() + invitation.users_size() > kMaxContestants) {
    return too_large(fmt::format("the roster would have over {} people", kMaxContestants));
  }
  add_to_roster(turn, invitation.users());
  return describe(turn, /*is_admin=*/true);
}

Result<Nothing> Contest::on(Turn& turn, const Disqualify& disqualify) {
  if (auto exists = check_exists(turn); !exists) return Refused{exists.error()};
  auto entrant = turn.get<Entrant>(row(kEntrants, disqualify.user_id()));
  if (!entrant) return not_found("that user is not registered");
  entrant->set_is_disqualified(disqualify.is_disqualified());
  store(turn, *entrant);
  push_soon(turn);
  return Nothing{};
}

Result<Nothing> Contest::on(Turn& turn, const CheckFollower& follower) {
  Viewer viewer;
  if (follower.has_user()) viewer.set_user_id(follower.user());
  return check_visible(turn, viewer).map([] { return Nothing{}; });
}

Result<Announcement> Contest::on(Turn& turn, const NewAnnouncement& given) {
  if (auto exists = check_exists(turn); !exists) return Refused{exists.error()};
  if (state_.announcements() == kMaxAnnouncements) {
    return refuse(CONFLICT, "too_many_announcements",
                  fmt::format("the competition has {} announcements", kMaxAnnouncements));
  }
  state_.set_announcements(state_.announcements() + 1);
  Announcement announcement;
  announcement.set_id(state_.announcements());
  announcement.set_message(given.message());
  announcement.set_created_at(to_millis(turn.now()));
  turn.put(row(kAnnouncements, announcement.id()), announcement);
  turn.publish(make_event(kAnnouncementStream, announcement.id(), "announcement", announcement));
  return announcement;
}

Result<AnnouncementPage> Contest::on(Turn& turn, const ListAnnouncements& list) {
  if (auto visible = check_visible(turn, list.viewer()); !visible) return Refused{visible.error()};
  AnnouncementPage page;
  turn.scan<Announcement>(Rows::in(kAnnouncements).descending(), [&](Announcement one) {
    *page.add_items() = std::move(one);
    return true;
  });
  return page;
}

Result<void> Contest::check_visible(Turn& turn, const Viewer& viewer) const {
  if (!state_.roster_only() || viewer.is_admin()) return check_exists(turn);
  if (viewer.has_user_id() && turn.get<Name>(row(kRoster, viewer.user_id()))) return {};
  return no_such_competition(turn.id());
}

void Contest::store(Turn& turn, const Entrant& entrant) {
  turn.put(row(kEntrants, entrant.user_id()), entrant);
  if (standings_) standings_->set(entrant);
}

void Contest::add_to_roster(Turn& turn,
                            const google::protobuf::RepeatedPtrField<std::string>& users) {
  std::vector<std::string> added;
  for (const std::string& user : users) {
    if (turn.get<Name>(row(kRoster, user))) continue;
    Name name;
    name.set_text(added.emplace_back(user));
    turn.put(row(kRoster, user), name);
  }
  state_.set_roster_size(state_.roster_size() + added.size());
  tell_calendar(turn, added, /*is_listed=*/true);
}

// Those who are not on it lose their streams, and their rows too unless they have submitted.
void Contest::limit_to_roster(Turn& turn) {
  state_.set_roster_only(true);
  state_.set_roster_version(state_.roster_version() + 1);
  for (const auto stream : {kCompetitionStream, kLeaderboardStream, kAnnouncementStream}) {
    turn.publish(followers_changed(stream));
  }
  std::vector<std::string> strangers;
  turn.scan<Entrant>(Rows::in(kEntrants), [&](const Entrant& entrant) {
    if (entrant.live().empty() && !turn.get<Name>(row(kRoster, entrant.user_id()))) {
      strangers.push_back(entrant.user_id());
    }
    return true;
  });
  for (const std::string& user : strangers) {
    turn.erase(row(kEntrants, user));
    if (standings_) standings_->erase(user);
  }
  state_.set_contestants(state_.contestants() - strangers.size());
}

}  // namespace odeon::judge
