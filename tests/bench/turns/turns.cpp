// `odeon-turns DIR SECONDS` has one entity take turns that each write a row, through the real
// runtime and RocksDB but with no socket. It prints how many were durable and answered each second.

#include <fmt/core.h>

#include <atomic>
#include <thread>

#include "config/ensure.h"
#include "runtime/runtime.h"
#include "runtime/standalone.h"
#include "storage/rocks_store.h"

namespace odeon {
namespace {

constexpr size_t kInFlight = 1024;
constexpr size_t kRowBytes = 100;

// Any two of the runtime's own messages will do for a count and a row.
class Journal : public Entity<AudienceSize> {
 public:
  static constexpr std::string_view kKind = "journal";
  using Commands = CommandList<Event>;

  Result<AudienceSize> on(Turn& turn, const Event& line) {
    state_.set_count(state_.count() + 1);
    turn.put(row('l', state_.count()), line);
    return state_;
  }
};

double turns_per_second(const char* folder, std::chrono::seconds length) {
  Kinds kinds;
  kinds.add<Journal>();
  const auto store = storage::open_rocks_store(folder);
  runtime::Runtime runtime{kinds, *store, {}};
  runtime.start([](const auto& world) { return std::make_unique<runtime::Standalone>(world); });

  Event line;
  line.set_data(std::string(kRowBytes, 'x'));
  Call call = Call::to({Journal::kKind, "only"}, line, Mode::kWrite);
  const auto send = [&](size_t count) {
    runtime.send({.port = call.caller.port, .calls = std::vector(count, call)});
  };
  std::atomic<uint64_t> answered = 0;
  call.caller.port = runtime.open_port([&](const Delivery& delivery) {
    for (const auto& [id, answer] : delivery.answers) {
      ensure(decode<AudienceSize>(answer.body.value()).count() == ++answered, "a turn is missing");
    }
    send(delivery.answers.size());
  });

  send(kInFlight);
  std::this_thread::sleep_for(length);
  const auto turns = static_cast<double>(answered);
  runtime.stop();
  return turns / static_cast<double>(length.count());
}

}  // namespace
}  // namespace odeon

int main(int count, char** arguments) {
  if (count != 3) return 2;
  const std::chrono::seconds length{std::stoi(arguments[2])};
  fmt::print("{:.0f} turns a second\n", odeon::turns_per_second(arguments[1], length));
}
