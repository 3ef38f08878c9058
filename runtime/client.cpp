#include "runtime/client.h"

namespace odeon::runtime {

Client::Client(Runtime& runtime)
    : runtime_{runtime}, port_{runtime.open_port([this](Delivery delivery) {
        for (auto& [id, answer] : delivery.answers) {
          std::unique_lock lock{mutex_};
          auto promise = waiting_.extract(id);
          lock.unlock();
          promise.mapped().set_value(std::move(answer));
        }
        stir_watchers(delivery);
      })} {}

std::future<Answer> Client::call(Call call) {
  const std::lock_guard lock{mutex_};
  call.caller = {port_, ++last_id_};
  if (call.received_at == Time{}) call.received_at = time_now();
  Requests requests{port_};
  requests.calls.push_back(std::move(call));
  runtime_.send(std::move(requests));
  return waiting_[last_id_].get_future();
}

void Client::watch(const EntityId& entity, std::function<void()> stir) {
  const std::lock_guard lock{mutex_};
  watchers_[entity] = std::move(stir);
  Requests requests{port_};
  requests.watches.push_back({entity});
  runtime_.send(std::move(requests));
}

void Client::stir_watchers(const Delivery& delivery) {
  const std::lock_guard lock{mutex_};
  for (const auto& [entity, stir] : watchers_) {
    const auto is_its = [&entity = entity](const auto& one) { return one->entity == entity; };
    if (std::ranges::any_of(delivery.publications, is_its) ||
        std::ranges::count(delivery.interrupted, entity.shard()) > 0) {
      stir();
    }
  }
}

}  // namespace odeon::runtime
