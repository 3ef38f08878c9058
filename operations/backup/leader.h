// The routes of a backup, and the actor behind them, which leads all nodes through it. It keeps
// nothing, so each request may come to any node.
#pragma once

#include "operations/workings.h"

namespace odeon::backup {

void declare_routes(Api& api);
void open_leader(const operations::Workings& node, const std::string& secret);

// Tells whether a backup's tokens were signed with a secret, and gives nothing else away.
std::string proof_of(std::string_view secret);

}  // namespace odeon::backup
