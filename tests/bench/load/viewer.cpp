#include "load/viewer.h"

#include "load/failure.h"

namespace odeon::load {

size_t Viewer::consume(std::string_view bytes, Time now, std::string& output) {
  const uint64_t seen_before = seen_;
  const Transcript::Match known = transcript_.match(seen_, bytes);
  seen_ += known.events;

  // What is left is new to the transcript, or holds a ping or a fault.
  std::string_view rest = bytes.substr(known.size);
  while (const std::optional<Message> message = protocol_.parse(rest)) {
    take(*message, rest.substr(0, message->size), output);
    rest.remove_prefix(message->size);
  }

  if (seen_ > seen_before) {
    const Time due = schedule_.due(schedule_.number(transcript_.video(), seen_));
    if (now < due) throw Failure(Verdict::kWrong, "an event came before it was posted");
    latencies_.record(now - due, seen_ - seen_before);
  }
  return bytes.size() - rest.size();
}

void Viewer::take(const Message& message, std::string_view wire, std::string& output) {
  switch (message.kind) {
    case Message::Kind::kEvent:
      transcript_.check(++seen_, message.text, wire);
      break;
    case Message::Kind::kReply:
      protocol_.check_greeting_reply(message.text);
      greeted_ = true;
      break;
    case Message::Kind::kPing:
      output += protocol_.pong(message);
      break;
    case Message::Kind::kIgnored:
      break;
  }
}

}  // namespace odeon::load
