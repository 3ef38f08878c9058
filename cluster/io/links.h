// Carries frames between nodes, as CAF messages to each node's one published actor.
//
// A frame for a node with no connection is dropped. Of two nodes, only the one with the lower disk
// id dials: if both did at once, CAF would close each connection as a double of the other.
#pragma once

#include <memory>

#include "cluster/io/options.h"
#include "runtime/runtime.h"

namespace odeon::cluster {

class Links {
 public:
  // Called on CAF's threads.
  struct Listener {
    std::function<void(std::string frame)> on_frame;
    std::function<void(DiskId)> on_broken;
  };

  // Adds the network to the runtime's actor system.
  static void configure(const Options& options, caf::actor_system_config& config);

  // Starts to listen, or throws config::Error.
  Links(const Options& options, DiskId own_disk, caf::actor_system& system, Listener listener);
  // The listener is not called after this.
  ~Links();

  void send(const NodeInfo& to, std::string frame);
  // Drops the connections to nodes that are not in the roster.
  void keep(const Roster& roster);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace odeon::cluster
