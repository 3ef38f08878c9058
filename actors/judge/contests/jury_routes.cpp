// What an admin does to a contest once it is made.

#include <fmt/core.h>

#include "actors/judge/contests/contest.h"
#include "actors/judge/contests/routes.h"
#include "actors/judge/submissions/paging.h"
#include "actors/judge/submissions/submission.h"
#include "actors/service/fan_out.h"
#include "actors/service/roster.h"
#include "actors/service/unicode.h"
#include "config/text.h"

namespace odeon::judge {
namespace {

constexpr size_t kMaxRosterBytes = 32 * kMiB;
constexpr size_t kMaxAnnouncementCodePoints = 2000;
constexpr uint32_t kMaxPageSizeWithCode = 100;

std::vector<std::string> verdict_names() {
  std::vector<std::string> names;
  for (int verdict = ACCEPTED; verdict <= Verdict_MAX; ++verdict) {
    names.push_back(lower_ascii(Verdict_Name(verdict)));
  }
  return names;
}

Result<Verdict> verdict_named(std::string_view name) {
  const std::vector<std::string> names = verdict_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return invalid("verdict must be one such as accepted or judge_error");
  return static_cast<Verdict>(ACCEPTED + (found - names.begin()));
}

Task put_roster(Request& request) {
  std::vector<Person> people = co_await read_roster(request.raw_body());
  if (people.size() > Contest::kMaxContestants) {
    co_return too_large(fmt::format("the roster has over {} people", Contest::kMaxContestants));
  }
  SetRoster roster;
  for (Person& person : people) roster.add_users(std::move(person.user));
  co_return ok(co_await request.write<Contest>(request.path("id"), roster));
}

Task invite(Request& request) {
  const Invitation& given = request.body<Invitation>();
  if (given.users().empty()) co_return invalid("users must list at least one id");
  for (const std::string& user : given.users()) co_await check_user("each of users", user);
  co_return ok(co_await request.write<Contest>(request.path("id"), given));
}

Task extend(Request& request) {
  const Duration by = co_await read_minutes("minutes", request.body<Extension>().minutes(),
                                            std::chrono::seconds{1});
  ExtendContest command;
  command.set_by_ms(by.count());
  co_return ok(co_await request.write<Contest>(request.path("id"), command));
}

Task unfreeze(Request& request) {
  co_return ok(co_await request.write<Contest>(request.path("id"), Unfreeze{}));
}

Task announce(Request& request) {
  const NewAnnouncement& given = request.body<NewAnnouncement>();
  if (is_blank(given.message())) co_return invalid("message is empty");
  if (count_code_points(given.message()) > kMaxAnnouncementCodePoints) {
    co_return too_large(fmt::format("message is over {} characters", kMaxAnnouncementCodePoints));
  }
  co_return created(co_await request.write<Contest>(request.path("id"), given));
}

Task rejudge_problem(Request& request) {
  RejudgeProblem command;
  command.set_problem_id(request.path("problem"));
  Response response = ok(co_await request.write<Contest>(request.path("id"), command));
  response.status = 202;
  co_return response;
}

template <bool kIsDisqualified>
Task disqualify(Request& request) {
  Disqualify command;
  command.set_user_id(request.path("user"));
  command.set_is_disqualified(kIsDisqualified);
  co_await request.write<Contest>(request.path("id"), command);
  co_return no_content();
}

Task waive(Request& request) {
  WaiveNode command;
  command.set_node(request.path("node"));
  co_return ok(co_await request.write<Contest>(request.path("id"), command));
}

Task list_submissions(Request& request) {
  const bool with_code = co_await request.query_flag("code");
  ListTries list;
  *list.mutable_page() = co_await read_submission_page(request);
  if (with_code && list.page().page_size() > kMaxPageSizeWithCode) {
    co_return invalid(fmt::format("with code, pageSize must be at most {}", kMaxPageSizeWithCode));
  }
  if (const auto user = request.query("user")) {
    co_await check_user("user", *user);
    list.set_user_id(std::string{*user});
  }
  if (const auto verdict = request.query("verdict")) {
    list.set_verdict(co_await verdict_named(*verdict));
  }
  ContestSubmissionPage page = co_await request.read<Contest>(request.path("id"), list);
  if (!with_code) co_return ok(page);

  GetSubmission get;
  get.set_with_code(true);
  get.set_may_be_pending(true);
  FanOut<SubmissionDetails> reads{request};
  for (const ContestSubmission& item : page.items()) reads.add<Submission>(item.id(), get);
  const std::vector<SubmissionDetails> all = co_await reads;
  for (int at = 0; at < page.items_size(); ++at) {
    if (all[at].has_check()) page.mutable_items(at)->set_code(all[at].check().code());
  }
  co_return ok(page);
}

}  // namespace

void declare_jury_routes(Api& api) {
  const Access admin = Access::role(kAdmin);
  api.route("PUT /competitions/{id}/roster", admin, put_roster)
      .about("Limit a competition to the people in a CSV file")
      .raw_body()
      .body_limit(kMaxRosterBytes)
      .answers<Competition>();
  api.route("POST /competitions/{id}/roster", admin, invite)
      .about("Add people to a competition's roster")
      .command("contests invite")
      .body<Invitation>()
      .answers<Competition>()
      .refuses(409, "no_roster");
  api.route("POST /competitions/{id}/extend", admin, extend)
      .about("Move the end of a competition")
      .command("contests extend")
      .body<Extension>()
      .answers<Competition>()
      .refuses(409, "competition_over");
  api.route("POST /competitions/{id}/unfreeze", admin, unfreeze)
      .about("Show everyone the results that the freeze has hidden")
      .command("contests unfreeze")
      .answers<Competition>()
      .refuses(409, "not_frozen");
  api.route("POST /competitions/{id}/announcements", admin, announce)
      .about("Tell all contestants something")
      .command("contests announce")
      .body<NewAnnouncement>()
      .answers<Announcement>(201)
      .refuses(409, "too_many_announcements");
  api.route("POST /competitions/{id}/problems/{problem}/rejudge", admin, rejudge_problem)
      .about("Judge a competition's submissions to one problem again")
      .command("contests rejudge")
      .answers<Competition>(202)
      .refuses(409, "problem_not_in_competition");
  api.route("PUT /competitions/{id}/disqualified/{user:text}", admin, disqualify<true>)
      .about("Disqualify a contestant")
      .command("contests disqualify")
      .answers_nothing();
  api.route("DELETE /competitions/{id}/disqualified/{user:text}", admin, disqualify<false>)
      .about("Take a disqualification back")
      .command("contests reinstate")
      .answers_nothing();
  api.route("PUT /competitions/{id}/waived/{node:text}", admin, waive)
      .about("Let the standings be final with no word from a node")
      .command("contests waive")
      .answers<Competition>()
      .refuses(409, "node_not_awaited");
  describe_submission_page(api.route("GET /competitions/{id}/submissions", admin, list_submissions))
      .about("Everyone's submissions to a competition, newest first")
      .command("contests submissions")
      .query("user", Shape::text(), "Only this user's")
      .query("verdict", Shape::one_of(verdict_names()), "Only those with this verdict")
      .query("code", Shape::flag(), "With the source of each")
      .answers<ContestSubmissionPage>();
}

}  // namespace odeon::judge
