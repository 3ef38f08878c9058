// Waiting jobs in an order that is fair between users.
//
// Service goes in laps, and a user has at most one job in each. So a newcomer waits for two jobs of
// each other user at most, however many those have queued.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "actors/judge/submissions/queue.pb.h"

namespace odeon::judge {

class Lane {
 public:
  // For a new job of this user, while the lap `current` is being served.
  uint64_t lap_for(const std::string& user, uint64_t current) const;

  // The job must stay where it is, unchanged, until it is removed.
  void add(const Job& job);
  void remove(const Job& job);

  // The first in one of those languages, or null.
  const Job* first(const google::protobuf::RepeatedPtrField<std::string>& languages) const;
  size_t waiting_of(const std::string& user) const;

 private:
  struct InTurn {
    bool operator()(const Job* a, const Job* b) const {
      return std::pair{a->lap(), a->number()} < std::pair{b->lap(), b->number()};
    }
  };

  std::map<std::string, std::set<const Job*, InTurn>> by_language_;
  std::unordered_map<std::string, std::multiset<uint64_t>> laps_by_user_;
};

}  // namespace odeon::judge
