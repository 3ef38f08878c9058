// A port for a thread that may wait for its answers. Safe from any number of threads.
#pragma once

#include <future>
#include <mutex>
#include <unordered_map>

#include "runtime/runtime.h"

namespace odeon::runtime {

class Client {
 public:
  // The runtime must be stopped before the client is destroyed, or every call be answered.
  explicit Client(Runtime& runtime);

  std::future<Answer> call(Call call);
  // `stir` runs whenever the entity has published, or may have. It must not use the client.
  void watch(const EntityId& entity, std::function<void()> stir);

 private:
  void stir_watchers(const Delivery& delivery);

  Runtime& runtime_;
  std::mutex mutex_;
  std::unordered_map<uint64_t, std::promise<Answer>> waiting_;
  std::unordered_map<EntityId, std::function<void()>, EntityId::Hash> watchers_;
  uint64_t last_id_ = 0;
  Port port_;
};

}  // namespace odeon::runtime
