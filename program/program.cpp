#include "program/program.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "actors/console/terminal.h"
#include "config/text.h"
#include "program/commands.h"
#include "program/remote_node.h"

namespace odeon::program {
namespace {

// A flag that is short for --set KEY=VALUE.
CLI::Option* add_setting(CLI::App& command, Sources& sources, const std::string& flag,
                         const std::string& key, const std::string& help) {
  return command.add_option_function<std::string>(
      flag, [&sources, key](const std::string& value) { sources.flags[key] = value; }, help);
}

void add_data_flags(CLI::App& command, Sources& sources) {
  command.add_option("--config", sources.file, "A TOML file of settings")->type_name("FILE");
  add_setting(command, sources, "--data", "data", "The data directory (./data)")->type_name("DIR");
}

void add_set_flag(CLI::App& command, Sources& sources) {
  command.add_option("--set", sources.assignments, "Change a setting; see docs/settings.md")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void add_serve(CLI::App& app, Sources& sources, const Services& services) {
  CLI::App& command = *app.add_subcommand("serve", "Run a node");
  add_data_flags(command, sources);
  add_setting(command, sources, "--listen", "listen", "Where clients connect (127.0.0.1:8080)")
      ->type_name("HOST:PORT");
  add_setting(command, sources, "--threads", "threads", "Event loops (one for each core)")
      ->type_name("N");
  add_setting(command, sources, "--node", "cluster.node", "This node's name in a cluster")
      ->type_name("NAME");
  add_setting(command, sources, "--peer-listen", "cluster.listen", "Where other nodes connect")
      ->type_name("HOST:PORT");
  add_setting(command, sources, "--etcd", "cluster.etcd", "The cluster's etcd")
      ->type_name("URL[,URL]");
  add_setting(command, sources, "--zone", "cluster.zone", "Replicas are spread over zones")
      ->type_name("NAME");
  command.add_flag_callback(
      "--found", [&] { sources.flags["cluster.found"] = "true"; },
      "Make a new cluster of this node, unless there is one");
  command.add_option("--role", "data, edge or judge; by default, all three")
      ->type_name("ROLE")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->each([&](const std::string& role) { sources.flags["cluster.roles"] += role + ","; });
  command.add_flag("--demo", sources.demo, "Run every service with sample data and guests");
  add_set_flag(command, sources);
  command.callback([&] { serve(Setup{sources, services}, services); });
}

void add_token(CLI::App& app, Sources& sources, const Services& services) {
  CLI::App& command = *app.add_subcommand("token", "Print a token, signed with the node's secret");
  const auto wish = std::make_shared<TokenWish>();
  auto* user = command.add_option("--user", wish->user, "Whose it is")->type_name("ID");
  auto* name = command.add_option("--name", wish->name, "The name that others see");
  auto* role =
      command.add_option("--role", wish->roles, "admin, moderator[:VIDEO], gate[:LOT] or payments")
          ->type_name("ROLE")
          ->allow_extra_args(false);
  command.add_option("--expires", wish->life, "How long it lasts (30d)")->type_name("DURATION");
  auto* roster = command.add_option("--roster", wish->roster,
                                    "Print a sign-in link for each person in a CSV file");
  roster->type_name("FILE")->excludes(user, name, role);
  command.add_option("--encoding", wish->encoding, "Of the roster (utf-8)")->needs(roster);
  command.add_option("--url", wish->url, "Where people reach the server")->needs(roster);
  command.add_option("--contest", wish->contest, "The contest that the links open")->needs(roster);
  add_data_flags(command, sources);
  command.callback([&, wish, user, roster] {
    if (user->empty() && roster->empty()) throw CLI::RequiredError{"--user or --roster"};
    (roster->empty() ? print_token : print_links)(Setup{sources, services}, *wish);
  });
}

void add_doctor(CLI::App& app, Sources& sources, const Services& services, int& status) {
  CLI::App& command = *app.add_subcommand("doctor", "Check that this machine can run a node");
  add_data_flags(command, sources);
  add_set_flag(command, sources);
  command.callback([&] { status = examine_machine(Setup{sources, services}, services) ? 0 : 1; });
}

// The group, such as `lots`, is made by the first command that is in it.
CLI::App& add_named(CLI::App& app, const Command& command) {
  const auto words = split(command.name, ' ');
  if (words.size() == 1) return *app.add_subcommand(words[0], command.help);
  const auto groups =
      app.get_subcommands([&](CLI::App* one) { return one->get_name() == words[0]; });
  CLI::App* group =
      groups.empty() ? app.add_subcommand(words[0])->require_subcommand(1) : groups[0];
  group->description(group->get_description() + (groups.empty() ? "Commands: " : ", ") + words[1]);
  return *group->add_subcommand(words[1], command.help);
}

void add_command(CLI::App& app, Sources& sources, const Services& services, const Command& command,
                 int& status) {
  CLI::App& line = add_named(app, command);
  const auto given = std::make_shared<Invocation>();
  const auto remote = std::make_shared<Remote>();
  if (const auto& [name, least, most] = command.arguments; !name.empty()) {
    line.add_option(name, given->arguments)->expected(least, most)->required(least > 0);
  }
  for (const Command::Option& option : command.options) {
    const auto take = [given, flag = option.flag](const std::string& value) {
      given->options[flag] = value;
    };
    if (option.value_name.empty()) {
      line.add_flag_callback(
          option.flag, [take] { take(""); }, option.help);
    } else {
      line.add_option_function<std::string>(option.flag, take, option.help)
          ->type_name(option.value_name);
    }
  }
  add_data_flags(line, sources);
  if (command.needs_node) {
    line.add_option("--url", remote->url, "The node (http://127.0.0.1:8080)")->envname("ODEON_URL");
    line.add_option("--token", remote->token, "A token; by default, one is signed with the secret")
        ->envname("ODEON_TOKEN");
    line.add_option("--ca", remote->authority, "The authority that certified the node, as PEM")
        ->type_name("FILE")
        ->envname("ODEON_CA");
  }
  line.callback([&, command, given, remote] {
    const Setup setup{sources, services};
    const auto node = command.needs_node ? connect(setup, *remote) : nullptr;
    given->node = node.get();
    status = command.run(*given);
  });
}

}  // namespace

int run(int argc, char** argv, const Services& services) {
  CLI::App app{"Odeon: one server for live, contended state.", "odeon"};
  app.set_version_flag("--version", "odeon " ODEON_VERSION);
  app.require_subcommand(1);
  Sources sources;
  add_serve(app, sources, services);
  add_token(app, sources, services);
  int status = 0;
  add_doctor(app, sources, services, status);
  add_command(app, sources, services, console::terminal_command(), status);
  for (const Command& command : backup_commands(sources, services)) {
    add_command(app, sources, services, command, status);
  }
  for (const auto& service : services) {
    for (const Command& command : service->commands()) {
      add_command(app, sources, services, command, status);
    }
  }
  try {
    app.parse(argc, argv);
    return status;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "odeon: {}\n", printable(error.what()));
    return 1;
  }
}

}  // namespace odeon::program
