// What passes between the runtime and its callers, such as the bridge. Each caller has a port, and
// traffic goes through it in batches.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/codec.h"
#include "runtime/entity_id.h"
#include "runtime/result.h"

namespace odeon {

using Port = Number<struct PortMeaning, uint32_t>;

struct Caller {
  Port port;
  uint64_t id = 0;  // The port's own number for the call.
};

// Whether a call may write, and what it wants if the entity's owner is out of reach.
enum class Mode : uint8_t {
  kWrite,        // Refuse.
  kWriteOrPend,  // Keep it on this node, and answer "pending".
  kRead,         // Refuse.
  kReadOrStale,  // Read a local copy, and say so.
};

constexpr bool is_read(Mode mode) { return mode == Mode::kRead || mode == Mode::kReadOrStale; }

// One command for one entity. Calls from one port to one entity take their turns in order, and
// each gets exactly one answer.
struct Call {
  static Call to(EntityId entity, const Message& command, Mode mode) {
    return {std::move(entity), command_name(command), command.SerializeAsString(), mode};
  }

  EntityId entity;
  std::string command;
  std::string body;
  Mode mode = Mode::kWrite;
  Caller caller;
  Time received_at;
  std::string retry_key;     // Who asks and their idempotency key; empty if there is none.
  uint64_t fingerprint = 0;  // Of the request, to tell a retry from a key used again.
};

struct Answer {
  Result<std::string> body;
  bool stale = false;
  bool pending = false;  // No turn has run yet, and there is no body.
};

// The events of some consecutive turns of one entity.
struct Publication {
  EntityId entity;
  std::vector<Event> events;
};

// The stream on which the runtime itself publishes an entity's AudienceSize.
constexpr std::string_view kAudienceStream = "viewers";

// Says whether a port wants an entity's events, and how many of its subscribers to count. It
// replaces the port's earlier word on that entity.
struct Watch {
  EntityId entity;
  bool wanted = true;
  uint32_t viewers = 0;
  bool wants_count = false;  // Someone subscribes to kAudienceStream.
};

// From a port. The watches take effect before the calls.
struct Requests {
  Port port;
  std::vector<Watch> watches;
  std::vector<Call> calls;
};

// To a port, which should take the parts in this order.
struct Delivery {
  std::vector<std::pair<uint64_t, Answer>> answers;
  std::vector<std::shared_ptr<const Publication>> publications;
  // Events of these shards may have been missed, as when one changes its owner.
  std::vector<ShardId> interrupted;
};

}  // namespace odeon
