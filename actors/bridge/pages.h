// The built pages, as HTTP responses.
#pragma once

#include <map>

#include "actors/bridge/embedded_files.h"
#include "actors/bridge/options.h"
#include "actors/bridge/route_table.h"

namespace odeon::bridge {

class Pages {
 public:
  // Leaves out the pages of services that do not run.
  Pages(const Api& api, const Options& options);

  // None if `target` is not a page or one of its files.
  std::optional<Response> get(const Target& target, std::string_view if_none_match) const;

 private:
  std::map<std::string, EmbeddedFile, std::less<>> files_;  // By what follows /app/.
  std::string policy_;
  std::map<std::string, std::string, std::less<>> wider_policies_;  // By the name of the file.
};

}  // namespace odeon::bridge
