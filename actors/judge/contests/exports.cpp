#include "actors/judge/contests/exports.h"

#include <fmt/compile.h>

#include "actors/service/json_writer.h"

namespace odeon::judge {
namespace {

// As in "-0:05:00.000".
std::string relative_time(Duration time) {
  const std::chrono::hh_mm_ss clock{time};
  return fmt::format("{}{}:{:02}:{:02}.{:03}", clock.is_negative() ? "-" : "",
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     clock.subseconds().count());
}

std::string time_if(bool has_come, int64_t at) {
  return has_come ? to_json(from_millis(at)) : "null";
}

std::string clics_state(const BoardExport& board) {
  const Competition& contest = board.competition();
  const bool has_frozen = contest.has_freezes_at() && contest.freezes_at() <= contest.read_at();
  // A rejudge may still come, so there is never an end of updates.
  return fmt::format(
      R"({{"started":{},"frozen":{},"ended":{},"thawed":{},"finalized":{},"end_of_updates":null}})",
      time_if(contest.status() != Competition::UPCOMING, contest.starts_at()),
      time_if(has_frozen, contest.freezes_at()),
      time_if(contest.status() == Competition::ENDED, contest.ends_at()),
      time_if(board.has_unfrozen_at(), board.unfrozen_at()),
      time_if(board.has_final_at(), board.final_at()));
}

void end_list(std::string& json) {
  if (json.back() == ',') json.pop_back();
  json += ']';
}

}  // namespace

CsvExport::CsvExport(const BoardExport& board) : competition_{board.competition()} {
  std::vector<std::string> header{"rank", "userId", "name", "solved", "timeSeconds"};
  if (competition_.scoring() == ICPC) header.emplace_back("penaltyMinutes");
  header.emplace_back("disqualified");
  for (const std::string& problem : competition_.problems()) {
    if (competition_.status() == Competition::UPCOMING) break;
    for (const char* part : {" timeSeconds", " rejected", " pending"})
      header.push_back(problem + part);
  }
  csv_.add_row(header);
}

void CsvExport::add(const Standing& standing) {
  using std::to_string;
  std::vector<std::string> row{to_string(standing.rank()), standing.user_id(), standing.name(),
                               to_string(standing.solved()), to_string(standing.time_seconds())};
  if (standing.has_penalty_minutes()) row.push_back(to_string(standing.penalty_minutes()));
  row.emplace_back(standing.disqualified() ? "yes" : "");
  for (const Cell& cell : standing.cells()) {
    row.push_back(cell.solved() ? to_string(cell.time_seconds()) : "");
    row.push_back(to_string(cell.rejected()));
    row.push_back(to_string(cell.pending()));
  }
  csv_.add_row(row);
}

Response CsvExport::finish() && {
  return std::move(csv_).into_response(competition_.id() + "-standings.csv");
}

ClicsExport::ClicsExport(const BoardExport& board)
    : competition_{board.competition()},
      json_{fmt::format(R"({{"time":{},"contest_time":"{}","state":{},"rows":[)",
                        to_json(from_millis(competition_.read_at())),
                        relative_time(Duration{competition_.read_at() - competition_.starts_at()}),
                        clics_state(board))} {}

void ClicsExport::add(const Standing& standing) {
  if (standing.disqualified()) return;
  const auto out = std::back_inserter(json_);
  const uint32_t last_minute = standing.time_seconds() / 60;
  fmt::format_to(out, R"({{"rank":{},"team_id":{},"score":{{"num_solved":{},"total_time":{})",
                 standing.rank(), to_json(standing.user_id()), standing.solved(),
                 competition_.scoring() == ICPC ? standing.penalty_minutes() : last_minute);
  if (standing.solved() > 0) fmt::format_to(out, R"(,"time":{})", last_minute);
  json_ += R"(},"problems":[)";
  for (int problem = 0; problem < standing.cells_size(); ++problem) {
    const Cell& cell = standing.cells(problem);
    // An id needs no escaping.
    json_ += fmt::format(
        FMT_COMPILE(R"({{"problem_id":"{}","num_judged":{},"num_pending":{},"solved":{})"),
        competition_.problems(problem), cell.rejected() + (cell.solved() ? 1 : 0), cell.pending(),
        cell.solved());
    if (cell.solved()) json_ += R"(,"time":)" + std::to_string(cell.time_seconds() / 60);
    json_ += "},";
  }
  end_list(json_);
  json_ += "},";
}

Response ClicsExport::finish() && {
  end_list(json_);
  json_ += '}';
  return {.body = std::move(json_)};
}

}  // namespace odeon::judge
