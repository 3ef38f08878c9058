// What an operator can see of a cluster and do to it. These wait for the node's actor and for etcd.
#pragma once

#include "cluster/io/view.pb.h"
#include "runtime/result.h"

namespace odeon::cluster {

class LiveMember;

// The name of a node that has no cluster.
constexpr const char* kLoneNode = "local";

class Administration {
 public:
  // Until this is called, the node has no cluster.
  void attach(LiveMember& member) { member_ = &member; }

  ClusterView view() const;
  Result<void> set_draining(const std::string& name, bool draining);
  Result<void> remove(const std::string& name);
  Result<void> recover(bool force);

 private:
  LiveMember* member_ = nullptr;
};

}  // namespace odeon::cluster
