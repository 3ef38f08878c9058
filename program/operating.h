// What a node offers its operators: the console, monitoring and backups.
#pragma once

#include "actors/bridge/bridge.h"
#include "operations/backup/keeper.h"
#include "operations/workings.h"

namespace odeon::program {

class Operating {
 public:
  // It must outlive the runtime's desks, and the runtime must be stopped before it is destroyed.
  Operating(const Kinds& kinds, const storage::Store& store, runtime::Runtime& runtime,
            bool is_clustered);

  static void declare(Api& api);
  cluster::Administration& cluster() { return cluster_; }
  // Once the runtime has started. Routes of `api` become commands, which run through `bridge`.
  void open(const Api& api, bridge::Bridge& bridge, const std::string& secret);

 private:
  runtime::Client client_;
  cluster::Administration cluster_;
  operations::Fleet fleet_{cluster_};
  console::Console console_{client_};
  operations::Workings workings_;
  backup::Keeper keeper_;
  std::unique_ptr<metrics::Sampler> sampler_;
};

}  // namespace odeon::program
