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
      })} {}

std::future<Answer> Client::call(Call call) {
  const std::lock_guard lock{mutex_};
  call.caller = {port_, ++last_id_};
  call.received_at = time_now();
  Requests requests{port_};
  requests.calls.push_back(std::move(call));
  runtime_.send(std::move(requests));
  return waiting_[last_id_].get_future();
}

}  // namespace odeon::runtime
