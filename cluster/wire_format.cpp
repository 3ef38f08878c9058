#include "cluster/wire_format.h"

namespace odeon::cluster {

void pack(const Call& call, ForwardedCall& packed) {
  packed.set_entity(call.entity.encoded());
  packed.set_command(call.command);
  packed.set_body(call.body);
  packed.set_mode(static_cast<uint32_t>(call.mode));
  packed.set_received_at(to_millis(call.received_at));
  packed.set_retry_key(call.retry_key);
  packed.set_fingerprint(call.fingerprint);
}

Call unpack(ForwardedCall packed) {
  return {.entity = EntityId::decode(packed.entity()),
          .command = std::move(*packed.mutable_command()),
          .body = std::move(*packed.mutable_body()),
          .mode = static_cast<Mode>(packed.mode()),
          .received_at = from_millis(packed.received_at()),
          .retry_key = std::move(*packed.mutable_retry_key()),
          .fingerprint = packed.fingerprint()};
}

void pack(Answer answer, ForwardedAnswer& packed) {
  packed.set_stale(answer.stale);
  if (answer.body) return packed.set_body(std::move(*answer.body));
  packed.set_refusal(answer.body.error().SerializeAsString());
}

Answer unpack(ForwardedAnswer packed) {
  if (packed.has_refusal()) return {Refused{decode<Refusal>(packed.refusal())}, packed.stale()};
  return {std::move(*packed.mutable_body()), packed.stale()};
}

void pack(const Watch& watch, ForwardedWatch& packed) {
  packed.set_entity(watch.entity.encoded());
  packed.set_wanted(watch.wanted);
  packed.set_viewers(watch.viewers);
  packed.set_wants_count(watch.wants_count);
}

Watch unpack(const ForwardedWatch& packed) {
  return {EntityId::decode(packed.entity()), packed.wanted(), packed.viewers(),
          packed.wants_count()};
}

void pack(const Publication& publication, ForwardedEvents& packed) {
  packed.set_entity(publication.entity.encoded());
  for (const Event& event : publication.events) event.SerializeToString(packed.add_events());
}

Publication unpack(const ForwardedEvents& packed) {
  Publication publication{EntityId::decode(packed.entity())};
  publication.events.reserve(packed.events_size());
  for (const std::string& event : packed.events())
    publication.events.push_back(decode<Event>(event));
  return publication;
}

}  // namespace odeon::cluster
