// `odeon backup` and `odeon restore`. Each says what it has done on standard output, or throws a
// std::runtime_error and leaves no data behind.
#pragma once

#include <filesystem>

#include "actors/service/command.h"
#include "runtime/entity.h"
#include "storage/data_directory.h"

namespace odeon::backup {

// `own_secret` is one that Odeon made, and so that no one else has a copy of. It goes into the
// backup if it is the node's.
void download(RemoteNode& node, const std::filesystem::path& folder,
              const std::optional<std::string>& own_secret);

// `kinds` decide the writes that were pending.
void restore(const std::filesystem::path& folder, const storage::DataDirectory& directory,
             const Kinds& kinds);

}  // namespace odeon::backup
