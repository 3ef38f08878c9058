// What each language has built ahead, such as a precompiled header or a harness. A sandbox sees its
// language's toolkit at /kit.
//
// A toolkit is named by a hash of its recipe and its tools, so the nodes of one machine share it,
// and a new compiler gets a new one. It holds no secret, and may be deleted while no node runs.
#pragma once

#include <map>
#include <mutex>

#include "actors/judge/languages/language.h"
#include "actors/judge/sandbox/sandbox.h"

namespace odeon::judge {

class Toolkits {
 public:
  // An empty `folder` means the system's place for caches.
  Toolkits(Jail& jail, std::filesystem::path folder);

  // A sandbox for that language, with no command yet. The first call for a language may take
  // seconds. Safe from any thread. Throws Fault.
  Plan plan_for(const Language& language);

 private:
  std::filesystem::path built(const Language& language);
  void build(const Language& language, const std::filesystem::path& place);

  Jail& jail_;
  std::filesystem::path folder_;
  std::mutex mutex_;
  std::map<std::string, std::filesystem::path> ready_;
};

}  // namespace odeon::judge
