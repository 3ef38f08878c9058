#include "actors/judge/contests/routes.h"

#include <fmt/core.h>

#include <cmath>

#include "actors/judge/contests/calendar.h"
#include "actors/judge/contests/contest.h"
#include "actors/judge/problems/problem.h"
#include "actors/service/fan_out.h"
#include "actors/service/unicode.h"

namespace odeon::judge {
namespace {

constexpr double kDefaultMinutes = 90;
constexpr size_t kMaxTitleCodePoints = 200;
constexpr int kMaxProblems = 50;

Result<void> check_problems(const google::protobuf::RepeatedPtrField<std::string>& ids) {
  if (ids.empty() || ids.size() > kMaxProblems) {
    return invalid(fmt::format("problems must list 1 to {} ids", kMaxProblems));
  }
  for (const std::string& id : ids) {
    if (auto valid = check_id("each of problems", id); !valid) return valid;
    if (std::ranges::count(ids, id) > 1) return invalid(fmt::format("problems has {} twice", id));
  }
  return {};
}

Result<Schedule> read_schedule(const NewCompetition& given) {
  if (is_blank(given.title()) || count_code_points(given.title()) > kMaxTitleCodePoints) {
    return invalid(fmt::format("title must have 1 to {} characters", kMaxTitleCodePoints));
  }
  if (given.starts_at() <= 0) return invalid("startsAt must be after 1970");
  if (auto valid = check_problems(given.problems()); !valid) return Refused{valid.error()};
  const auto duration = read_minutes(
      "durationMinutes", given.has_duration_minutes() ? given.duration_minutes() : kDefaultMinutes,
      std::chrono::seconds{1});
  if (!duration) return Refused{duration.error()};
  const auto freeze = read_minutes("freezeMinutes", given.freeze_minutes(), Duration::zero());
  if (!freeze) return Refused{freeze.error()};
  if (*freeze > *duration) return invalid("freezeMinutes must not be more than durationMinutes");

  Schedule schedule;
  schedule.set_title(given.title());
  schedule.set_starts_at(given.starts_at());
  schedule.set_ends_at(given.starts_at() + duration->count());
  schedule.set_freeze_ms(freeze->count());
  schedule.set_scoring(given.scoring());
  *schedule.mutable_problems() = given.problems();
  return schedule;
}

Task put_competition(Request& request) {
  const NewCompetition& given = request.body<NewCompetition>();
  SaveContest save;
  Schedule& schedule = *save.mutable_schedule();
  schedule = co_await read_schedule(given);
  if (given.has_roster_only()) save.set_roster_only(given.roster_only());

  FanOut<Listing> reads{request};
  for (const std::string& id : given.problems()) reads.add<Problem>(id, GetListing{});
  const std::vector<Listing> listings = co_await reads;
  for (int at = 0; at < given.problems_size(); ++at) {
    const std::string& id = given.problems(at);
    if (!listings[at].has_summary()) co_return invalid("problems: there is no problem " + id);
    schedule.add_problem_titles(listings[at].summary().title());
    if (listings[at].summary().hidden()) schedule.add_hidden_problems(id);
  }

  const SavedContest saved = co_await request.write<Contest>(request.path("id"), save);
  // The contest tells the calendar too, but the admin should see the change at once.
  co_await request.write<Calendar>(Calendar::kId, saved.entry());
  co_return ok(saved.competition());
}

Task get_competition(Request& request) {
  GetContest get;
  *get.mutable_viewer() = viewer_of(request);
  co_return ok(co_await request.read<Contest>(request.path("id"), get, Mode::kReadOrStale));
}

Task list_competitions(Request& request) {
  const PageWish page = co_await PageWish::read(request);
  ListContests list;
  *list.mutable_viewer() = viewer_of(request);
  list.set_skip(page.skip);
  list.set_limit(page.limit);
  co_return ok(co_await request.read<Calendar>(Calendar::kId, list, Mode::kReadOrStale));
}

Task post_registration(Request& request) {
  Register command;
  *command.mutable_viewer() = viewer_of(request);
  command.set_name(request.user().name);
  co_return ok(co_await request.write<Contest>(request.path("id"), command));
}

Task list_announcements(Request& request) {
  ListAnnouncements list;
  *list.mutable_viewer() = viewer_of(request);
  co_return ok(co_await request.read<Contest>(request.path("id"), list, Mode::kReadOrStale));
}

}  // namespace

Viewer viewer_of(const Request& request) {
  Viewer viewer;
  if (const Identity* who = request.identity()) {
    viewer.set_user_id(who->user);
    viewer.set_is_admin(who->has_role(kAdmin));
  }
  return viewer;
}

Result<PageWish> PageWish::read(const Request& request) {
  const auto page = request.query_number("page", 1, UINT32_MAX);
  if (!page) return Refused{page.error()};
  const auto limit = request.query_number("limit", 1, kMaxLimit);
  if (!limit) return Refused{limit.error()};
  const auto rows = static_cast<uint32_t>(limit->value_or(kDefaultLimit));
  return PageWish{(page->value_or(1) - 1) * rows, rows};
}

Result<void> check_user(std::string_view name, std::string_view user) {
  if (!is_utf8(user)) return invalid(fmt::format("{} must be UTF-8", name));
  return check_text_id(name, user);
}

Result<Duration> read_minutes(std::string_view name, double minutes, Duration least) {
  const double millis = std::round(minutes * 60'000);
  if (millis >= static_cast<double>(least.count()) &&
      millis <= static_cast<double>(Contest::kMaxDuration.count())) {
    return Duration{static_cast<int64_t>(millis)};
  }
  return invalid(
      fmt::format("{} must come to between {} s and 31 days", name, least.count() / 1000));
}

void declare_contest_routes(Api& api) {
  api.route("GET /competitions", Access::any(), list_competitions)
      .about("The competitions: those that are running, then those to come, then the rest")
      .command("contests list")
      .query("page", Shape::whole(1), "Counted from 1")
      .query("limit", Shape::whole(1, PageWish::kMaxLimit), "100 by default")
      .answers<CompetitionPage>();
  api.route("GET /competitions/{id}", Access::any(), get_competition)
      .about("A competition")
      .command("contests show")
      .answers<Competition>();
  api.route("PUT /competitions/{id}", Access::role(kAdmin), put_competition)
      .about("Make or change a competition")
      .command("contests save")
      .body<NewCompetition>()
      .answers<Competition>()
      .refuses(409, "competition_under_way");
  api.route("POST /competitions/{id}/register", Access::user(), post_registration)
      .about("Take part in a competition")
      .answers<Registration>()
      .refuses(409, "competition_over")
      .refuses(409, "competition_full");
  api.route("GET /competitions/{id}/announcements", Access::any(), list_announcements)
      .about("A competition's announcements, newest first")
      .answers<AnnouncementPage>();

  api.topic<Contest>(kCompetitionStream, Topic::Delivery::kCurrentValue, Access::any())
      .about("A competition, whenever its schedule or its stage changes")
      .event<Competition>("competition");
  api.topic<Contest>(kAnnouncementStream, Topic::Delivery::kEveryEvent, Access::any())
      .about("A competition's announcements")
      .event<Announcement>("announcement");
}

}  // namespace odeon::judge
