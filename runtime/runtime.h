// Runs a Node for real: in a CAF actor, with an actor for each active entity, an actor for each
// port, and a thread that writes. Its methods are safe from any thread.
#pragma once

#include <functional>
#include <memory>

#include "runtime/desk.h"
#include "runtime/node.h"
#include "runtime/world.h"

namespace caf {
class actor_system;
class actor_system_config;
}  // namespace caf

namespace odeon::runtime {

class Runtime {
 public:
  struct Options {
    size_t threads = 1;
    Limits limits;
    // For a cluster, which adds CAF's network.
    std::function<void(caf::actor_system_config&)> configure;
  };

  using MakeNode = std::function<std::unique_ptr<Node>(const World&)>;
  // Called on one of CAF's threads, which it must not block.
  using Receiver = std::function<void(Delivery)>;

  Runtime(const Kinds& kinds, storage::Store& store, const Options& options);
  ~Runtime();

  void start(const MakeNode& make_node);
  // Returns once the node has stopped and no receiver will be called again. Calls that have no
  // answer by then get none.
  void stop();

  // Makes the actor that stands for a caller, such as one of the bridge's loops.
  Port open_port(Receiver receiver);
  // Makes an actor, with a thread of its own, that takes this node's calls for `kind` in place of
  // any entity. It is for what belongs to one node and may block, such as the console. All must be
  // opened before the first call is sent.
  void open_desk(std::string_view kind, Desk desk);
  // For a caller with no port. `done` runs on the desk's thread, unless the desk is closed first.
  void call_desk(Call call, std::function<void(Answer)> done);
  // Returns once they have done what they were doing.
  void close_desks();

  // These need a started runtime.
  void send(Requests requests);
  // Runs `task` inside the node's actor, as one more of its events.
  void post(std::function<void()> task);
  // These two do the same, but wait for it.
  void post_and_wait(const std::function<void()>& task);
  void visit_host(const std::function<void(Host&)>& visit);

  bool ready() const;
  caf::actor_system& actor_system();

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace odeon::runtime
