#include "load/poster.h"

#include <fmt/core.h>

#include "load/failure.h"

namespace odeon::load {

void Ledger::acknowledge(uint64_t number, Time now) {
  constexpr Time kAnswered = Time::min();
  if (number >= since_.size() || since_[number] == kAnswered) {
    throw Failure(Verdict::kWrong, fmt::format("post {} is not waiting for a reply", number));
  }
  replies_.record(now - since_[number]);
  since_[number] = kAnswered;
}

size_t Poster::consume(std::string_view bytes, Time now, std::string& output) {
  std::string_view rest = bytes;
  while (const std::optional<Message> message = protocol_.parse(rest)) {
    rest.remove_prefix(message->size);
    if (message->kind == Message::Kind::kPing) output += protocol_.pong(*message);
    if (message->kind != Message::Kind::kReply) continue;
    if (ledger_.posted() == 0) {
      greeted_ = true;
    } else {
      ledger_.acknowledge(protocol_.check_post_reply(message->text, schedule_), now);
    }
  }
  return bytes.size() - rest.size();
}

}  // namespace odeon::load
