// A service is a folder with one of these, and one line in main.cpp.
#pragma once

#include <filesystem>
#include <future>
#include <vector>

#include "actors/service/api.h"
#include "actors/service/command.h"
#include "actors/service/finding.h"
#include "config/settings.h"

namespace odeon {

// What a service's own threads have of their node. Safe from any thread.
class Backstage {
 public:
  virtual ~Backstage() = default;

  // Every call is answered, whichever node owns the entity. Calls to one entity keep their order,
  // and queue behind the writes to it that are pending on this node.
  virtual std::future<Answer> call(Call call) = 0;

  // `stir` runs whenever the entity has published, or may have. It runs on one of the runtime's
  // threads until that stops, so it must be brief. There is one for each entity.
  virtual void watch(const EntityId& entity, std::function<void()> stir) = 0;

  // Unique in the cluster.
  virtual std::string node_name() const = 0;
  // "data", "edge" or "judge".
  virtual bool has_role(std::string_view role) const = 0;
  // The names of the cluster's members that have it, whether they are up or not.
  virtual std::vector<std::string> nodes_with_role(std::string_view role) const = 0;
  virtual std::filesystem::path data_directory() const = 0;
};

// The methods are called once each, in this order. The service outlives all that it declares.
class Service {
 public:
  virtual ~Service() = default;

  // Its word in the setting `services`.
  virtual std::string_view name() const = 0;

  virtual std::vector<Command> commands() { return {}; }

  // These two are called whether or not the service runs, so that a file of settings serves every
  // node, and so that its stored timers and messages are never stranded.
  virtual void bind(config::Settings& settings) = 0;
  virtual void declare(Kinds& kinds) = 0;

  virtual void declare(Api& api) = 0;
  // For threads of its own. The runtime runs from before start() until after stop().
  virtual void start(Backstage& /*backstage*/) {}
  // Calls that fill a new demo with sample data, in this order.
  virtual std::vector<Call> demo_data() const = 0;
  virtual void stop() {}

  // For `odeon doctor`, which calls only bind() before it. A node may be running meanwhile.
  virtual std::vector<Finding> examine(const Site& /*site*/) { return {}; }
};

}  // namespace odeon
