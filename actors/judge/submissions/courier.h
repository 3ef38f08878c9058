// A worker's way to the entities, wherever they are. Safe from any thread.
#pragma once

#include <atomic>
#include <list>
#include <mutex>
#include <unordered_map>

#include "actors/service/service.h"
#include "runtime/chunk.h"

namespace odeon::judge {

class Courier {
 public:
  Courier(Backstage& backstage, size_t cache_bytes)
      : backstage_{backstage}, cache_bytes_{cache_bytes} {}

  // Tries again through a failover, so the command must be safe to repeat. Throws Fault.
  template <typename E, typename Command>
  ReplyTo<E, Command> ask(std::string_view id, const Command& command, Mode mode = Mode::kWrite) {
    return decode<ReplyTo<E, Command>>(persist(Call::to({E::kKind, id}, command, mode)));
  }

  // Does not wait for an answer.
  template <typename E>
  void tell(std::string_view id, const Message& command) {
    backstage_.call(Call::to({E::kKind, id}, command, Mode::kWrite));
  }

  // From the chunks that were used last, if it can. Throws Fault.
  std::string fetch(const Blob& blob);

  // From now on each call is tried only once.
  void hurry() { is_hurried_ = true; }

 private:
  using Cached = std::pair<std::string, std::shared_ptr<const std::string>>;

  std::string persist(const Call& call);
  std::shared_ptr<const std::string> chunk(const std::string& name);

  Backstage& backstage_;
  std::atomic<bool> is_hurried_ = false;

  size_t cache_bytes_;
  std::mutex mutex_;
  std::list<Cached> cache_;  // The latest first.
  std::unordered_map<std::string, std::list<Cached>::iterator> places_;
  size_t cached_bytes_ = 0;
};

}  // namespace odeon::judge
