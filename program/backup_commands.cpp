#include "config/text.h"
#include "operations/backup/commands.h"
#include "program/commands.h"

namespace odeon::program {

std::vector<Command> backup_commands(const Sources& sources, const Services& services) {
  const auto back_up = [&](const Invocation& given) {
    auto secret = Setup{sources, services}.directory().read(storage::kSecretFile);
    if (secret) secret = std::string{trim(*secret)};
    backup::download(*given.node, given.arguments[0], secret);
    return 0;
  };
  const auto restore = [&](const Invocation& given) {
    const Setup setup{sources, services};
    backup::restore(given.arguments[0], setup.directory(), all_kinds(services));
    return 0;
  };
  return {{.name = "backup",
           .help = "Copy the data of a running node or cluster to a new folder",
           .arguments = {"DIR"},
           .run = back_up},
          {.name = "restore",
           .help = "Make a new data directory from a backup",
           .arguments = {"DIR"},
           .needs_node = false,
           .run = restore}};
}

}  // namespace odeon::program
