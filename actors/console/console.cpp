#include "actors/console/console.h"

#include <fmt/format.h>

#include "actors/console/table.h"
#include "actors/service/json_writer.h"
#include "config/log.h"
#include "config/settings.h"
#include "config/text.h"

namespace odeon::console {
namespace {

constexpr size_t kMaxCommandBytes = 4096;

template <typename Command>
CallAwaiter<Json> ask(Request& request, const Command& command, Mode mode) {
  return {request, Call::to({Console::kKind, {}}, command, mode)};
}

Task run_command(Request& request) {
  RunCommand& command = request.body<RunCommand>();
  command.set_user(request.user().user);
  const Json json = co_await ask(request, command, Mode::kWrite);
  Response response;
  response.body = json.text();
  co_return response;
}

Task read_document(Request& request, std::string path) {
  ReadDocument read;
  read.set_name(std::move(path));
  const Json json = co_await ask(request, read, Mode::kRead);
  Response response;
  response.body = json.text();
  co_return response;
}

}  // namespace

Console::Console() {
  add("help", "This list", [this](const Words& /*arguments*/) {
    Output output;
    for (const auto& [name, entry] : commands_) {
      HelpRow row;
      row.set_command(entry.usage);
      row.set_meaning(entry.meaning);
      output.rows.push_back(to_json(row));
    }
    return output;
  });
}

void Console::add(const std::string& usage, std::string meaning, Run run) {
  const Words words = split(usage, ' ');
  const size_t most = words.size() - 1;
  const size_t optional = std::count(usage.begin(), usage.end(), '[');
  commands_[words.front()] = {usage, std::move(meaning), most - optional, most, std::move(run)};
}

void Console::add_document(const std::string& path, Document document) {
  documents_[path] = std::move(document);
}

void Console::open(Api& api, runtime::Runtime& runtime) {
  api.route("POST /admin/console", Access::role(kAdmin), run_command)
.about("Run a command of the console").body<RunCommand>({"user"})
.answers(200, Shape::object().with("text", Shape::text()).with("data", Shape::list(Shape::any())));
  for (const auto& document : documents_) {
    api.route("GET " + document.first, Access::role(kAdmin),
              [path = document.first](Request& request) { return read_document(request, path); })
.about(document.second.summary).answers(200, document.second.shape);
  }
  runtime.open_desk(kKind, [this](const Call& call) { return take(call); });
}

Result<std::string> Console::take(const Call& call) const {
  auto text = is_read(call.mode) ? documents_.at(decode<ReadDocument>(call.body).name()).read()
                                 : run(decode<RunCommand>(call.body));
  if (!text) return text;
  Json json;
  json.set_text(*text);
  return json.SerializeAsString();
}

Result<std::string> Console::run(const RunCommand& request) const {
  if (request.command().size() > kMaxCommandBytes) {
    return too_large(fmt::format("command is over the limit of {} bytes", kMaxCommandBytes));
  }
  const Words words = split(request.command(), ' ');
  if (words.empty()) return invalid("command is empty; try help");
  const auto found = commands_.find(lower_ascii(words.front()));
  if (found == commands_.end()) {
    Words names;
    for (const auto& [name, entry] : commands_) names.push_back(name);
    return invalid(fmt::format("there is no command '{}'; did you mean '{}'?", words.front(),
                               config::nearest(words.front(), names)));
  }
  const Entry& entry = found->second;
  const Words arguments{words.begin() + 1, words.end()};
  if (arguments.size() < entry.least || arguments.size() > entry.most) {
    return invalid("usage: " + entry.usage);
  }

  const auto output = entry.run(arguments);
  if (!output) return Refused{output.error()};
  if (output->rows.empty()) log::info("console: {} ran '{}'", request.user(), request.command());
  std::string text = format_table(output->rows);
  if (!output->note.empty()) text += printable(output->note) + "\n";
  return fmt::format(R"({{"text":{},"data":[{}]}})", to_json(text), fmt::join(output->rows, ","));
}

}  // namespace odeon::console
