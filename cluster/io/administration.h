// What an operator can see of a cluster and do to it. These wait for the node's actor and for etcd.
#pragma once

#include <future>

#include "cluster/io/view.pb.h"
#include "runtime/runtime.h"

namespace odeon::cluster {

class LiveMember;

// The name of a node that has no cluster.
constexpr const char* kLoneNode = "local";

class Administration {
 public:
  explicit Administration(runtime::Runtime& runtime) : runtime_{runtime} {}

  // Until this is called, the node has no cluster.
  void attach(LiveMember& member) { member_ = &member; }

  std::string own_name() const;
  ClusterView view() const;
  // Of the shards that this node owns, the most entries that any replica is behind.
  uint64_t replication_lag() const;
  // In the logs of all of this node's replicas.
  uint64_t log_entries() const;
  // Calls a desk of that node, which may be this one. The answer may never come.
  std::future<Answer> call_desk(const std::string& node, Call call) const;

  Result<void> set_draining(const std::string& name, bool draining);
  Result<void> remove(const std::string& name);
  Result<void> recover(bool force);

 private:
  runtime::Runtime& runtime_;
  LiveMember* member_ = nullptr;
};

}  // namespace odeon::cluster
