#include "actors/judge/submissions/routes.h"

#include <fmt/core.h>

#include "actors/judge/problems/exact_json.h"
#include "actors/judge/problems/problem.h"
#include "actors/judge/problems/routes.h"
#include "actors/judge/problems/values.h"
#include "actors/judge/submissions/author.h"
#include "actors/judge/submissions/paging.h"
#include "actors/judge/submissions/queue.h"
#include "actors/judge/submissions/referee.h"
#include "actors/judge/submissions/submission.h"
#include "actors/service/json_reader.h"
#include "actors/service/secrets.h"
#include "actors/service/unicode.h"

namespace odeon::judge {
namespace {

namespace json = boost::json;

constexpr size_t kMaxCodeBytes = 128 * kKiB;
constexpr size_t kMaxBodyBytes = kMiB;
constexpr size_t kRandomDigits = 24;
constexpr size_t kSealDigits = 8;
constexpr uint64_t kMaxWaitSeconds = 60;

// A submission that is pending on some node is not yet known to its entity. So its id ends with a
// hash that shows whom it was made for. That is no secret: a forged one only ever reads as pending.
std::string sealed_id(std::string_view random, const std::string& user) {
  return std::string{random} + to_hex(keyed_hash(random, user)).substr(0, kSealDigits);
}

// A trial's has no seal, since a trial that is unknown may have been forgotten.
std::string new_submission_id(const Request& request, const Submit& submit) {
  std::string bytes = request.new_id();
  // With a key that was used before, a contest must not await a submission that is not its own.
  if (submit.has_competition_id()) bytes = keyed_hash(bytes, submit.competition_id());
  const std::string random = to_hex(bytes).substr(0, kRandomDigits);
  return submit.is_trial() ? random : sealed_id(random, submit.user_id());
}

Result<void> read_own_input(const json::value& input, const Rules& rules, const Language& language,
                            Submit& submit) {
  if (rules.interactive()) return invalid("input cannot be given to an interactive problem");
  if (!rules.has_signature()) {
    if (!input.is_string()) return invalid("input must be text, as the problem has no signature");
    submit.set_input(std::string{input.get_string()});
    return {};
  }
  // The arguments, or JSON text of them, which a browser can send without rounding them.
  const auto arguments =
      input.is_string() ? parse_exactly(input.get_string()) : Result<json::value>{input};
  if (!arguments) return invalid("input: " + arguments.error().detail());
  auto tidy = canonical_arguments(*arguments, rules.signature(), "input");
  if (!tidy) return Refused{tidy.error()};
  if (tidy->integer_bits > language.integer_bits) {
    return invalid(fmt::format("input has integers beyond 2^{}, which {} cannot hold",
                               language.integer_bits, language.id));
  }
  submit.set_input(std::move(tidy->text));
  return {};
}

Result<Submit> read_submit(const Request& request, const json::value& body, bool is_trial,
                           const ProblemState& problem, const Languages& languages) {
  NewSubmission given;
  if (auto read = read_json(body, given); !read) return Refused{read.error()};
  const auto language = language_for(problem.rules(), given.language(), languages);
  if (!language) return Refused{language.error()};
  if (is_blank(given.code())) return invalid("code is empty");
  if (given.code().size() > kMaxCodeBytes) {
    return too_large(fmt::format("code is over {} bytes", kMaxCodeBytes));
  }
  Submit submit;
  submit.set_user_id(request.user().user);
  submit.set_problem_id(request.path("id"));
  submit.set_language(given.language());
  submit.set_code(std::move(*given.mutable_code()));
  submit.set_is_trial(is_trial);

  Result<void> rest;
  const json::value* input = body.get_object().if_contains("input");
  if (is_trial && input != nullptr && !input->is_null()) {
    rest = read_own_input(*input, problem.rules(), **language, submit);
  } else if (is_trial && problem.rules().samples() == 0) {
    rest = invalid("input is required, as the problem has no samples");
  } else if (!is_trial && given.has_competition_id()) {
    rest = check_id("competitionId", given.competition_id());
    submit.set_competition_id(given.competition_id());
  }
  if (!rest) return Refused{rest.error()};
  return submit;
}

Result<void> check_reservation(const Submit& submit, const ProblemState& problem) {
  const auto contests = reserved_by(problem, from_millis(submit.submitted_at()));
  if (contests.empty() || submit.is_trial()) return {};
  if (std::ranges::count(contests, submit.competition_id()) > 0) return {};
  return refuse(CONFLICT, "problem_in_competition",
                fmt::format("until the competition {} ends, this problem takes submissions only "
                            "with that competitionId",
                            contests.front()));
}

Result<void> check_room(const Room& room, const std::string& language) {
  if (!room.has_workers()) {
    return refuse(UNAVAILABLE, "judge_off", "no node runs the judge; the server's log says why")
        .retry_after(std::chrono::seconds{30});
  }
  if (!room.is_offered()) {
    return refuse(INVALID, "language_missing",
                  fmt::format("language: no judge has the tools for {}", language));
  }
  if (room.is_full()) return refuse(UNAVAILABLE, "queue_full", "the judge's queue is full");
  return {};
}

Response accepted(const Acknowledgement& acknowledgement) {
  Response response = ok(acknowledgement);
  response.status = 202;
  return response;
}

Task post_solution(Request& request, const Languages& languages, Intake& intake, bool is_trial) {
  // Not received_at(), the time of the request's head, which could be sent ahead of the solution.
  const Intake::Stamp stamp{intake};
  const json::value body = co_await parse_exactly(request.raw_body());
  const ProblemDetails problem =
      co_await request.read<Problem>(request.path("id"), as_seen_by(request), Mode::kReadOrStale);
  Submit submit = co_await read_submit(request, body, is_trial, problem.state(), languages);
  submit.set_submitted_at(to_millis(stamp.time()));
  co_await check_reservation(submit, problem.state());

  CheckRoom question;
  question.set_user_id(submit.user_id());
  question.set_language(submit.language());
  const Room room = co_await request.read<Queue>(Queue::kId, question, Mode::kReadOrStale);
  if (const auto fits = check_room(room, submit.language()); !fits) {
    *submit.mutable_no_room() = fits.error();
  }

  const std::string id = new_submission_id(request, submit);
  request.if_pending(accepted(acknowledgement(id, PENDING)));
  // What would be refused must not be left pending.
  const Mode mode = submit.has_no_room() ? Mode::kWrite : Mode::kWriteOrPend;
  if (submit.has_competition_id()) {
    Admit admit;
    admit.set_submission_id(id);
    admit.set_is_admin(request.user().has_role(kAdmin));
    *admit.mutable_submit() = submit;
    const Admitted admitted = co_await request.write<Referee>(submit.competition_id(), admit, mode);
    // The contest sends it on too, but it must be there before the client asks for it.
    submit.clear_no_room();
    submit.set_submitted_at(admitted.submitted_at());
  }
  co_return accepted(co_await request.write<Submission>(id, submit, mode));
}

GetSubmission as_owner(const Request& request) {
  GetSubmission get;
  if (!request.user().has_role(kAdmin)) get.set_only_for_user(request.user().user);
  return get;
}

Task get_check(Request& request) {
  const std::string& id = request.path("id");
  const auto wait = co_await request.query_number("wait");
  const Instant deadline =
      instant_now() + std::chrono::seconds{std::min(wait.value_or(0), kMaxWaitSeconds)};
  GetSubmission get = as_owner(request);
  get.set_may_be_pending(id == sealed_id(id.substr(0, kRandomDigits), request.user().user));
  for (bool may_wait = true;;) {
    const SubmissionDetails now = co_await request.read<Submission>(id, get, Mode::kReadOrStale);
    if (now.check().status() == DONE || !may_wait || instant_now() >= deadline) {
      co_return now.has_check() ? ok(now.check()) : ok(acknowledgement(id, PENDING));
    }
    may_wait = co_await request.next_event<Submission>(id, kSubmissionStream, now.seq(), deadline);
  }
}

Task get_submission(Request& request) {
  GetSubmission get = as_owner(request);
  get.set_with_code(true);
  const SubmissionDetails details =
      co_await request.read<Submission>(request.path("id"), get, Mode::kReadOrStale);
  co_return ok(details.check());
}

Task list_submissions(Request& request) {
  const ListSubmissions list = co_await read_submission_page(request);
  co_return ok(co_await request.read<Author>(request.user().user, list, Mode::kReadOrStale));
}

Task rejudge(Request& request) {
  co_return accepted(co_await request.write<Submission>(request.path("id"), Rejudge{}));
}

Task get_queue(Request& request) {
  co_return ok(co_await request.read<Queue>(Queue::kId, GetQueue{}));
}

Task list_languages(Request& request, const Languages& languages) {
  const QueueStatus queue =
      co_await request.read<Queue>(Queue::kId, GetQueue{}, Mode::kReadOrStale);
  LanguagePage page;
  for (const Language& language : languages.all()) {
    const auto offers_it = [&](const JudgeNode& node) {
      return std::ranges::count(node.languages(), language.id) > 0;
    };
    if (std::ranges::none_of(queue.nodes(), offers_it)) continue;
    LanguagePage::Item& item = *page.add_items();
    item.set_id(language.id);
    item.set_name(language.name);
    item.set_function_problems(language.on_function.has_value());
  }
  co_return ok(page);
}

Route& may_be_turned_away(Route& route) {
  for (const char* code : {"competition_not_started", "competition_over", "not_registered",
                           "disqualified", "problem_not_in_competition"}) {
    route.refuses(409, code);
  }
  return route;
}

}  // namespace

void declare_submission_routes(Api& api, const Languages& languages, Intake& intake) {
  const auto solution = [&](std::string name, bool is_trial, Shape body) -> Route& {
    const auto handler = [&languages, &intake, is_trial](Request& request) {
      return post_solution(request, languages, intake, is_trial);
    };
    return api.route(std::move(name), Access::user(), handler)
        .any_json(std::move(body))
        .body_limit(kMaxBodyBytes)
        .answers<Acknowledgement>(202)
        .refuses(400, "language_refused")
        .refuses(400, "language_missing")
        .refuses(503, "judge_off")
        .refuses(503, "queue_full");
  };
  may_be_turned_away(
      solution("POST /problems/{id}/submit", /*is_trial=*/false, Shape::of<NewSubmission>()))
      .about("Submit a solution")
      .refuses(409, "problem_in_competition");
  solution("POST /problems/{id}/run", /*is_trial=*/true,
           Shape::of<NewSubmission>().without("competitionId").maybe_with("input", Shape::any()))
      .about("Try a solution on the samples, or on one's own input");
  may_be_turned_away(api.route("GET /check/{id}", Access::owner(), get_check))
      .about("How far a submission has come, and its verdict")
      .query("wait", Shape::whole(), "Seconds to wait for the verdict, of which 60 count")
      .answers<Check>()
      .answers<Acknowledgement>();
  describe_submission_page(api.route("GET /submissions", Access::user(), list_submissions))
      .about("One's own submissions, newest first")
      .answers<CheckPage>();
  api.route("GET /submissions/{id}", Access::owner(), get_submission)
      .about("A submission, with its code")
      .command("submissions show")
      .answers<Check>();
  api.route("POST /submissions/{id}/rejudge", Access::role(kAdmin), rejudge)
      .about("Judge a submission again")
      .command("submissions rejudge")
      .answers<Acknowledgement>(202);
  api.route("GET /judge/queue", Access::role(kAdmin), get_queue)
      .about("The judge's queue and workers")
      .command("judge queue")
      .answers<QueueStatus>();
  api.route("GET /languages", Access::any(),
            [&](Request& request) { return list_languages(request, languages); })
      .about("The languages that some judge has the tools for")
      .command("judge languages")
      .answers<LanguagePage>();
  api.topic<Submission>(kSubmissionStream, Topic::Delivery::kCurrentValue, Access::owner())
      .about("How far a submission has come, and its verdict")
      .event<Check>("submission");
}

}  // namespace odeon::judge
