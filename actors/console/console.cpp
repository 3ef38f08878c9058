#include "actors/console/console.h"

#include <fmt/format.h>

#include "actors/console/audit_log.h"
#include "actors/service/secrets.h"
#include "config/ensure.h"
#include "config/log.h"
#include "config/settings.h"
#include "config/text.h"

namespace odeon::console {
namespace {

constexpr size_t kMaxCommandBytes = 4096;
constexpr uint64_t kAuditEntries = 20;
constexpr uint64_t kMaxAuditEntries = 1000;

Task run_command(Request& request) {
  RunCommand& command = request.body<RunCommand>();
  command.set_user(request.user().user);
  command.set_key(to_hex(request.new_id()));
  const Json json = co_await request.ask_desk<Json>(Console::kKind, command, Mode::kWrite);
  Response response;
  response.body = json.text();
  co_return response;
}

Words name_of(const Command& command) {
  Words words = split(command.usage, ' ');
  const auto is_argument = [](const std::string& word) {
    return std::islower(word[0]) == 0 || word.find('=') != std::string::npos;
  };
  words.erase(std::find_if(words.begin(), words.end(), is_argument), words.end());
  return words;
}

bool fits(const Command& command, size_t given) {
  const Words usage = split(command.usage, ' ');
  size_t least = 0;
  size_t most = 0;
  for (size_t at = name_of(command).size(); at < usage.size(); ++at) {
    least += usage[at].starts_with('[') ? 0 : 1;
    most += usage[at].find('=') == std::string::npos ? 1 : kMaxCommandBytes;
  }
  return given >= least && given <= most;
}

bool starts_with(const Words& words, const Words& start) {
  const auto is_same = [](const std::string& a, const std::string& b) {
    return lower_ascii(a) == lower_ascii(b);
  };
  return words.size() >= start.size() &&
         std::equal(start.begin(), start.end(), words.begin(), is_same);
}

}  // namespace

Result<uint64_t> Order::number(size_t place, uint64_t otherwise, uint64_t most) const {
  if (place >= arguments.size()) return otherwise;
  const auto number = parse_count(arguments[place]);
  if (number && *number >= 1 && *number <= most) return *number;
  return invalid(fmt::format("'{}' must be a whole number from 1 to {}", arguments[place], most));
}

void Console::declare(Kinds& kinds) { kinds.add<AuditLog>(); }

void Console::declare(Api& api) {
  api.route("POST /admin/console", Access::role(kAdmin), run_command)
      .about("Run a command of the console")
      .body<RunCommand>({"user", "key"})
      .answers(200,
               Shape::object().with("text", Shape::text()).with("data", Shape::list(Shape::any())));
  api.page("admin");
}

Console::Console(runtime::Client& client) : client_{client} {
  add({"help [WORD]", "The commands, or those that start with a word", Command::Audit::kNo,
       [this](const Order& order) { return help(order); }});
  add({"audit [COUNT] [BEFORE]", "The latest changes that were made here, or those before a number",
       Command::Audit::kNo, [this](const Order& order) { return read_audit(order); }});
}

void Console::add(Command command) {
  Words name = name_of(command);
  ensure(commands_.emplace(std::move(name), std::move(command)).second,
         "two commands have the same name");
}

void Console::open(runtime::Runtime& runtime) {
  runtime::Desk desk;
  desk.on<RunCommand>([this](const RunCommand& request) { return run(request); });
  runtime.open_desk(kKind, std::move(desk));
}

Result<Json> Console::run(const RunCommand& request) const {
  if (request.command().size() > kMaxCommandBytes) {
    return too_large(fmt::format("command is over the limit of {} bytes", kMaxCommandBytes));
  }
  auto words = split_words(request.command());
  if (!words) return Refused{words.error()};
  const auto found = find(*words);
  if (!found) return Refused{found.error()};
  const Command& command = **found;
  if (!fits(command, words->size())) return invalid("usage: " + command.usage);

  const Order order{std::move(*words), request.user(), request.key()};
  const auto output = command.run(order);
  // After any other refusal nothing has changed.
  if (command.audit == Command::Audit::kYes &&
      (output || output.error().status() == OUTCOME_UNKNOWN)) {
    audit(order, request.command(), output ? "done" : "unknown");
  }
  return output.map([](const Output& said) {
    Json json;
    json.set_text(fmt::format(R"({{"text":{},"data":[{}]}})", to_json(said.text()),
                              fmt::join(said.rows, ",")));
    return json;
  });
}

Result<const Command*> Console::find(Words& words) const {
  if (words.empty()) return invalid("command is empty; try help");
  // From the back, so that "lots show" comes before "lots".
  for (auto entry = commands_.rbegin(); entry != commands_.rend(); ++entry) {
    if (!starts_with(words, entry->first)) continue;
    words.erase(words.begin(), words.begin() + std::ssize(entry->first));
    return &entry->second;
  }
  Words names;
  Words in_group;
  for (const auto& [name, command] : commands_) {
    names.push_back(name[0]);
    if (starts_with(words, {name[0]})) in_group.push_back(name.at(1));
  }
  if (!in_group.empty()) {
    return invalid(fmt::format("{} must be followed by one of {}", lower_ascii(words[0]),
                               fmt::join(in_group, ", ")));
  }
  return invalid(fmt::format("there is no command '{}'; did you mean '{}'?", words[0],
                             config::nearest(words[0], names)));
}

Result<Output> Console::help(const Order& order) const {
  std::vector<HelpRow> rows;
  for (const auto& [name, command] : commands_) {
    if (!starts_with(name, order.arguments)) continue;
    rows.emplace_back().set_command(command.usage);
    rows.back().set_meaning(command.meaning);
  }
  if (rows.empty()) return invalid(fmt::format("no command starts with '{}'", order.arguments[0]));
  return Output::table(rows);
}

void Console::audit(const Order& order, const std::string& command,
                    const std::string& outcome) const {
  log::warn("audit: {} ran '{}': {}", order.user, command, outcome);
  AuditEntry entry;
  entry.set_user(order.user);
  entry.set_command(command);
  entry.set_outcome(outcome);
  Call call = Call::to({AuditLog::kKind, AuditLog::kId}, entry, Mode::kWriteOrPend);
  if (!order.key.empty()) call.retry_key = order.key + outcome;
  const Answer answer = client_.call(std::move(call)).get();
  if (!answer.body) log::error("the audit log lacks that: {}", answer.body.error().detail());
}

Result<Output> Console::read_audit(const Order& order) const {
  const auto count = order.number(0, kAuditEntries, kMaxAuditEntries);
  const auto before = order.number(1, INT64_MAX, INT64_MAX);
  if (!count || !before) return Refused{count ? before.error() : count.error()};
  ReadAudit read;
  read.set_count(*count);
  read.set_before(*before);
  const Answer answer =
      client_.call(Call::to({AuditLog::kKind, AuditLog::kId}, read, Mode::kReadOrStale)).get();
  return answer.body.map([&](const std::string& body) {
    Output output = Output::table(decode<AuditPage>(body).entries());
    if (answer.stale) output.notes.emplace_back("This copy may lack the latest entries.");
    return output;
  });
}

}  // namespace odeon::console
