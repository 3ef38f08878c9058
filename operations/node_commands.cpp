// The commands about each node's process: its load and its log.

#include <fmt/core.h>

#include <cmath>

#include "config/log.h"
#include "config/text.h"
#include "operations/operations.pb.h"
#include "operations/workings.h"

namespace odeon::operations {
namespace {

using console::Order;
using console::Output;
using Audit = console::Command::Audit;

Load own_load(const std::string& name) {
  auto totals = metrics::totals();
  const auto total = [&](const char* figure) { return static_cast<uint64_t>(totals[figure]); };
  Load load;
  load.set_node(name);
  load.set_connections(total("odeon_connections"));
  load.set_entities(total("odeon_entities"));
  load.set_waiting(total("odeon_mailbox_waiting"));
  load.set_lag(total("odeon_replication_lag_entries"));
  load.set_memory_bytes(total("process_resident_memory_bytes"));
  load.set_requests(total("odeon_requests_total"));
  load.set_request_seconds(std::round(totals["odeon_request_seconds"] * 1e6) / 1e6);
  load.set_turns(total("odeon_turns_total"));
  load.set_commits(total("odeon_commits_total"));
  load.set_events_sent(total("odeon_events_sent_total"));
  return load;
}

Output all_loads(const Fleet& fleet) {
  const auto replies = fleet.ask_all<Load>(GetLoad{});
  Output output{.notes = notes_on(replies.lacking)};
  for (const auto& [node, load] : replies.given) output.rows.push_back(to_json(load));
  return output;
}

Result<Output> set_log_level(const Fleet& fleet, const std::string& level) {
  SetLogLevel set;
  set.set_level(lower_ascii(level));
  const auto replies = fleet.ask_all<Nothing>(set);
  if (replies.given.empty()) return Refused{replies.lacking.at(fleet.own_name())};
  Output output{.notes = notes_on(replies.lacking)};
  output.notes.push_back(fmt::format("The level is {}, until a node restarts.", set.level()));
  return output;
}

}  // namespace

void add_node_commands(const Workings& node) {
  Fleet& fleet = node.fleet;
  fleet.agent().on<GetLoad>(
      [&](const GetLoad&) -> Result<Load> { return own_load(fleet.own_name()); });
  fleet.agent().on<SetLogLevel>([](const SetLogLevel& set) -> Result<Nothing> {
    if (log::set_level(set.level())) return {};
    return invalid("LEVEL must be debug, info, warn or error");
  });

  node.console.add({"load", "What each node holds now, and has done since it started", Audit::kNo,
                    [&](const Order&) { return all_loads(fleet); }});
  node.console.add({"log level LEVEL", "Make every node log from debug, info, warn or error up",
                    Audit::kYes,
                    [&](const Order& order) { return set_log_level(fleet, order.arguments[0]); }});
}

}  // namespace odeon::operations
