// What passes between the host and an entity's actor: a Job in, and one Outcome back.
#pragma once

#include <list>
#include <optional>
#include <variant>

#include "runtime/call.h"
#include "runtime/position.h"

namespace odeon {

struct DueTimer {
  std::string name;
  Time due;
};

struct ArrivedLetter {
  ShardId from;
  Letter letter;
};

// A command for every stored entity of a kind. See Kinds::notify.
struct Notice {
  std::string command;
  std::string body;
};

// The cause of one turn.
using Work = std::variant<Call, DueTimer, ArrivedLetter, Notice>;

struct Job {
  std::list<Work> work;
  Time now;
  uint64_t seed = 0;
  Index previous;  // The entry that took the activation's last writes.
  Index applied;   // The store includes the shard's entries up to here.
};

struct Reply {
  Caller caller;
  ShardId shard;
  Mode mode = Mode::kWrite;
  size_t call_bytes = 0;
  Answer answer;
};

// Counts the activations of a node, so that a dropped one's outcome is known for what it is.
using ActivationNumber = Number<struct ActivationMeaning>;

// The effects of a job's turns. Nothing in it has left the node, or reached the disk.
struct Outcome {
  EntityId entity;
  ActivationNumber activation;

  storage::Writes writes;
  std::vector<Letter> letters;  // Not yet numbered.
  std::vector<Event> events;
  std::vector<Reply> replies;

  std::vector<std::pair<ShardId, uint64_t>> letters_taken;
  size_t timers_taken = 0;
  size_t notices_taken = 0;
  std::optional<Time> earliest_timer_set;

  std::list<Work> left_over;  // What did not fit in one job.
  size_t memory_bytes = 0;
};

}  // namespace odeon
