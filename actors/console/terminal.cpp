#include "actors/console/terminal.h"

#include <editline/readline.h>
#include <fmt/format.h>
#include <unistd.h>

#include <boost/json.hpp>
#include <clocale>
#include <iostream>
#include <set>

#include "actors/console/words.h"
#include "config/text.h"

namespace odeon::console {
namespace {

namespace json = boost::json;

constexpr int kHistoryLines = 1000;

class Terminal {
 public:
  explicit Terminal(const Invocation& given)
      : node_{*given.node}, prints_json_{given.options.contains("--json")} {}

  // Returns the exit status.
  int run(const std::string& command) const {
    const RemoteNode::Reply reply = send(command);
    if (!reply.ok()) {
      fmt::print(stderr, "odeon: {}\n", printable(reply.detail));
      return 1;
    }
    const json::value answer = json::parse(reply.body);
    if (prints_json_) fmt::print("{}\n", json::serialize(answer.at("data")));
    if (!prints_json_) fmt::print("{}", answer.at("text").as_string().c_str());
    std::fflush(stdout);
    return 0;
  }

  // `member` of each row of that command's answer.
  Words column(const std::string& command, std::string_view member) const {
    Words cells;
    const RemoteNode::Reply reply = send(command);
    if (!reply.ok()) return cells;
    const json::value answer = json::parse(reply.body);
    for (const json::value& row : answer.at("data").as_array()) {
      cells.emplace_back(row.at(member).as_string());
    }
    return cells;
  }

 private:
  RemoteNode::Reply send(const std::string& command) const {
    return node_.request("POST", "/admin/console",
                         json::serialize(json::object{{"command", command}}));
  }

  RemoteNode& node_;
  bool prints_json_;
};

// libedit's callbacks carry no context.
Words usages;
Words node_names;
std::set<std::string> candidates;

// What a usage has after the words that have been typed.
void add_candidates(const Words& usage, const Words& typed) {
  const auto [rest, unmatched] = std::ranges::mismatch(usage, typed);
  if (rest == usage.end()) return;
  if (*rest == "NODE") candidates.insert(node_names.begin(), node_names.end());
  const auto is_name = [](const std::string& word) {
    return std::islower(word[0]) != 0 && !word.ends_with('=');
  };
  if (is_name(*rest)) {
    if (unmatched == typed.end()) candidates.insert(*rest);
    return;
  }
  for (auto word = rest; word != usage.end(); ++word) {
    const size_t start = word->starts_with('[') ? 1 : 0;
    const size_t equals = word->find('=');
    if (equals != std::string::npos) candidates.insert(word->substr(start, equals + 1 - start));
  }
}

char* next_completion(const char* start, int count) {
  for (const std::string& word : candidates) {
    if (!word.starts_with(start) || count-- > 0) continue;
    rl_completion_append_character = word.ends_with('=') ? 0 : int{' '};
    return strdup(word.c_str());
  }
  return nullptr;
}

char** complete(const char* start, int column, int /*end*/) {
  rl_attempted_completion_over = 1;
  const Words typed = split({rl_line_buffer, static_cast<size_t>(column)}, ' ');
  candidates.clear();
  for (const std::string& usage : usages) add_candidates(split(usage, ' '), typed);
  return rl_completion_matches(start, next_completion);
}

// NOLINTBEGIN(concurrency-mt-unsafe): a terminal has one thread.
int prompt(const Terminal& terminal) {
  std::setlocale(LC_CTYPE, "");
  usages = terminal.column("help", "command");
  node_names = terminal.column("nodes", "name");
  rl_attempted_completion_function = complete;
  const char* home = std::getenv("HOME");
  const std::string history = fmt::format("{}/.odeon_history", home != nullptr ? home : ".");
  stifle_history(kHistoryLines);
  read_history(history.c_str());

  fmt::print("Type help for the commands, and exit to leave.\n");
  while (const std::unique_ptr<char, void (*)(void*)> typed{readline("odeon> "), free}) {
    const std::string line{trim(typed.get())};
    if (line == "exit" || line == "quit") break;
    if (line.empty()) continue;
    add_history(line.c_str());
    write_history(history.c_str());
    try {
      terminal.run(line);
    } catch (const std::runtime_error& error) {
      fmt::print(stderr, "odeon: {}\n", printable(error.what()));
    }
  }
  return 0;
}
// NOLINTEND(concurrency-mt-unsafe)

int run(const Invocation& given) {
  const Terminal terminal{given};
  // One argument is a whole line. Several have been split by the shell.
  if (given.arguments.size() == 1) return terminal.run(given.arguments[0]);
  if (!given.arguments.empty()) return terminal.run(join_words(given.arguments));
  if (isatty(STDIN_FILENO) != 0) return prompt(terminal);
  for (std::string line; std::getline(std::cin, line);) {
    if (!trim(line).empty() && terminal.run(std::string{trim(line)}) != 0) return 1;
  }
  return 0;
}

}  // namespace

Command terminal_command() {
  return {.name = "console",
          .help = "Run an operator's command on a node, or open a prompt",
          .arguments = {"COMMAND", 0, -1},
          .options = {{"--json", "", "Print the data in place of a table"}},
          .run = run};
}

}  // namespace odeon::console
