#include "actors/judge/contests/archive.h"

#include <fmt/core.h>

#include <fstream>

#include "actors/judge/contests/views.pb.h"
#include "actors/judge/languages/language.h"
#include "actors/service/api.h"
#include "actors/service/csv.h"
#include "actors/service/json_reader.h"
#include "actors/service/json_writer.h"
#include "config/text.h"

namespace odeon::judge {
namespace {

using Path = std::filesystem::path;

constexpr size_t kJsonDepth = 8;

template <typename T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error{result.error().detail()};
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

std::string fetch(RemoteNode& node, const std::string& path) {
  RemoteNode::Reply reply = node.request("GET", path);
  if (!reply.ok()) throw std::runtime_error{reply.detail};
  return std::move(reply.body);
}

void write_file(const Path& path, std::string_view text) {
  std::ofstream file{path, std::ios::binary};
  if (!file.write(text.data(), std::ssize(text)).flush()) {
    throw std::runtime_error{fmt::format("{} cannot be written", path.string())};
  }
}

// Returns its path within the folder.
std::string write_source(const Path& folder, const ContestSubmission& one,
                         const Languages& languages) {
  if (!one.has_code()) return {};
  or_throw(check_id("a submission's id", one.id()));
  const Language* language = languages.find(one.language());
  const bool is_known = language != nullptr && !language->extensions.empty();
  std::string name = "sources/" + one.id() + (is_known ? language->extensions.front() : ".txt");
  write_file(folder / name, one.code());
  return name;
}

size_t write_submissions(RemoteNode& node, const std::string& contest, const Path& folder,
                         const Languages& languages) {
  CsvWriter csv;
  csv.add_row({"id", "submittedAt", "userId", "name", "problemId", "language", "verdict", "file"});
  JsonParser parser{kJsonDepth};
  size_t count = 0;
  ContestSubmissionPage page;
  do {
    const std::string json =
        fetch(node, contest + "/submissions?code=true&pageSize=100&cursor=" + page.next_cursor());
    page.Clear();
    or_throw(read_json(*or_throw(parser.parse(json)), page));
    for (const ContestSubmission& one : page.items()) {
      csv.add_row({one.id(), time_text(from_millis(one.submitted_at())), one.user_id(), one.name(),
                   one.problem_id(), one.language(),
                   one.has_verdict() ? lower_ascii(Verdict_Name(one.verdict())) : "",
                   write_source(folder, one, languages)});
    }
    count += page.items_size();
  } while (page.has_next_cursor());
  write_file(folder / "submissions.csv", std::move(csv).into_response("submissions.csv").body);
  return count;
}

int export_contest(const Invocation& given, const Languages& languages) {
  or_throw(check_id("the competition's id", given.arguments.at(0)));
  const std::string contest = "/competitions/" + given.arguments.at(0);
  const Path folder = given.arguments.at(1);
  if (exists(folder) && !is_empty(folder)) {
    throw std::runtime_error{fmt::format("{} is not empty: name a new folder", folder.string())};
  }
  const std::string standings = fetch(*given.node, contest + "/standings.csv");
  create_directories(folder / "sources");
  write_file(folder / "standings.csv", standings);
  write_file(folder / "scoreboard.json", fetch(*given.node, contest + "/scoreboard"));
  const size_t count = write_submissions(*given.node, contest, folder, languages);
  fmt::print("Wrote the standings and {} submission{} to {}\n", count, count == 1 ? "" : "s",
             printable(folder.string()));
  return 0;
}

}  // namespace

Command export_command(const GradingOptions& options) {
  return {.name = "contest export",
          .help = "Write a contest's standings, and every submission with its source, to a folder",
          .arguments = {"ID_AND_FOLDER", 2, 2},
          .run = [&options](const Invocation& given) {
            return export_contest(given, Languages{options.languages_file});
          }};
}

}  // namespace odeon::judge
