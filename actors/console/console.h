// The admin console: an actor on each node that runs operators' commands, one at a time. Others add
// the commands, and it knows none of them.
#pragma once

#include <map>

#include "actors/console/command.h"
#include "actors/console/console.pb.h"
#include "actors/service/api.h"
#include "runtime/client.h"

namespace odeon::console {

class Console {
 public:
  static constexpr std::string_view kKind = "console";

  static void declare(Kinds& kinds);
  static void declare(Api& api);

  // `client` must outlive the runtime's desks.
  explicit Console(runtime::Client& client);

  void add(Command command);
  // Once all is added: starts the actor, which stops with the runtime.
  void open(runtime::Runtime& runtime);

  // Returns once the audit log has it, or has refused it. Safe from any thread.
  void audit(const Order& order, const std::string& command, const std::string& outcome) const;

 private:
  Result<Json> run(const RunCommand& request) const;
  // Takes the command's name off the front of `words`.
  Result<const Command*> find(Words& words) const;
  Result<Output> help(const Order& order) const;
  Result<Output> read_audit(const Order& order) const;

  runtime::Client& client_;
  std::map<Words, Command> commands_;
};

}  // namespace odeon::console
