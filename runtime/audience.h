// Which ports watch which entities, and how many viewers that makes. Nothing here is stored: a port
// says it again when an entity has a new owner.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <unordered_set>
#include <vector>

#include "runtime/call.h"

namespace odeon::runtime {

class Audience {
 public:
  static constexpr Duration kCountPeriod{250};

  struct Watcher {
    Port port;
    uint32_t viewers = 0;
    bool wants_count = false;
  };

  void set(Port port, const Watch& watch);
  // Ends every watch for which `ends(entity, port)` is true.
  void forget(const std::function<bool(const EntityId&, Port)>& ends);

  // Null if there are none.
  const std::vector<Watcher>* watchers(const EntityId& entity) const;
  // All ports' watches of an entity, as one.
  Watch total(const EntityId& entity) const;
  std::vector<EntityId> entities() const;

  // An event for each count that someone wants and that may have changed. Empty until kCountPeriod
  // has passed since the last ones.
  std::vector<Publication> take_counts(Time now);

 private:
  boost::unordered_flat_map<EntityId, std::vector<Watcher>, EntityId::Hash> watchers_;
  std::unordered_set<EntityId, EntityId::Hash> changed_;
  Time counted_at_;
};

}  // namespace odeon::runtime
