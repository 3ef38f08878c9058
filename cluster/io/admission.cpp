#include "cluster/io/admission.h"

#include <random>

#include "cluster/io/registry.h"
#include "cluster/member.h"
#include "config/log.h"

namespace odeon::cluster {
namespace {

using config::Error;

constexpr const char* kMembershipFile = "CLUSTER";

uint64_t random_id() {
  std::random_device source;
  return uint64_t{source()} << 32 | source() | 1;
}

bool has_data(const storage::Reader& store) {
  for (ShardId shard; shard.value < kShards; shard = shard.next()) {
    if (read_applied(store, shard).index > Index{}) return true;
  }
  return false;
}

std::optional<Membership> read_membership(const storage::DataDirectory& directory) {
  const auto stored = directory.read(kMembershipFile);
  if (!stored) return std::nullopt;
  Membership membership;
  if (from_stored_json(*stored, membership)) return membership;
  throw Error{fmt::format("{} is damaged", (directory.path() / kMembershipFile).string())};
}

NodeInfo count_boot(const Options& options, storage::Store& store) {
  NodeState state = read_node_state(store).value_or(NodeState{});
  if (state.disk() == 0) state.set_disk(random_id());
  state.set_boot(state.boot() + 1);
  storage::Writes writes;
  write_node_state(writes, state);
  store.write({&writes, 1});

  NodeInfo self;
  self.set_name(options.node);
  self.set_disk(state.disk());
  self.set_boot(state.boot());
  self.set_address(options.advertise);
  self.set_zone(options.zone);
  self.mutable_roles()->Add(options.roles.begin(), options.roles.end());
  return self;
}

// The first meeting of a directory with etcd.
struct Newcomer {
  // Whether the directory now belongs to a cluster.
  bool try_once() {
    const auto& charter = registry.refresh().charter;
    if (charter) {
      join(*charter);
    } else if (options.found || membership.is_founding()) {
      found();  // The next try sees whether that worked.
    } else {
      log::info("waiting for a node that is started with --found");
    }
    return membership.has_charter() && !membership.is_founding();
  }

  void join(const Charter& charter) {
    if (charter.id() != membership.charter().id() && brings_data) {
      remove(directory.path() / kMembershipFile);  // Its own founding can no longer succeed.
      throw Error{
          fmt::format("etcd already has a cluster, and {} has other data: they cannot be "
                      "merged, so join with an empty directory",
                      directory.path().string())};
    }
    check_charter(charter, secret_proof);
    *membership.mutable_charter() = charter;
    membership.set_is_founding(false);
    save();
  }

  void found() {
    if (!membership.is_founding()) {
      membership.set_is_founding(true);
      membership.mutable_charter()->set_id(random_id());
      membership.mutable_charter()->set_protocol(kProtocol);
      membership.mutable_charter()->set_secret_proof(secret_proof);
      save();  // From here on the directory never serves alone.
    }
    Registry::Contents contents{membership.charter()};
    for (ShardId shard; shard.value < kShards; shard = shard.next()) {
      contents.records[shard.value] = first_record(shard, self);
    }
    if (registry.put(contents)) log::info("founded a cluster");
  }

  void save() {
    membership.set_name(options.node);
    directory.write(kMembershipFile, to_stored_json(membership) + "\n");
  }

  const Options& options;
  const storage::DataDirectory& directory;
  const NodeInfo& self;
  const std::string& secret_proof;
  bool brings_data;
  Membership& membership;
  Registry registry{options};
};

}  // namespace

std::unique_ptr<storage::Store> open_store(const Options& options,
                                           const storage::DataDirectory& directory,
                                           const storage::RocksOptions& rocks) {
  const auto membership = read_membership(directory);
  std::unique_ptr<storage::Store> store;
  try {
    store = storage::open_rocks_store(directory.database(), rocks);
  } catch (const storage::Corruption& error) {
    if (!membership || membership->is_founding() || !options.is_clustered()) throw;
    const auto kept = directory.path() / fmt::format("db.corrupt.{}", to_millis(time_now()));
    log::error("the database is corrupt, and is moved to {}; this node rejoins empty: {}",
               kept.string(), error.what());
    rename(directory.database(), kept);
    store = storage::open_rocks_store(directory.database(), rocks);
  }
  const bool has_met_others = read_node_state(*store).value_or(NodeState{}).has_roster();
  if (!options.is_clustered() && (membership || has_met_others)) {
    throw Error{
        fmt::format("{} belongs to a cluster, and alone may lack some of its data: start "
                    "it with --node, --peer-listen and --etcd",
                    directory.path().string())};
  }
  return store;
}

std::optional<Credentials> admit(const Options& options, const storage::DataDirectory& directory,
                                 storage::Store& store, const Proofs& proofs,
                                 const std::function<bool()>& pause) {
  Membership membership = read_membership(directory).value_or(Membership{});
  const std::string path = directory.path().string();
  if (membership.has_charter() && membership.name() != options.node) {
    throw Error{
        fmt::format("{} belongs to the node {}, not {}", path, membership.name(), options.node)};
  }
  const bool is_new = !membership.has_charter() || membership.is_founding();
  const bool brings_data = is_new && has_data(store);
  if (brings_data && !options.found && !membership.is_founding()) {
    throw Error{
        fmt::format("{} has data of its own, which cannot be merged into a cluster: make "
                    "a new cluster of it with --found, or join with an empty directory",
                    path)};
  }

  const NodeInfo self = count_boot(options, store);
  Newcomer newcomer{options, directory, self, proofs.secret, brings_data, membership};
  while (is_new) {
    try {
      if (newcomer.try_once()) break;
    } catch (const http::Error& error) {
      log::warn("waiting for etcd: {}", error.what());
    }
    if (!pause()) return std::nullopt;
  }
  if (membership.charter().secret_proof() == proofs.old_secret) {
    membership.mutable_charter()->set_secret_proof(proofs.secret);
    newcomer.save();
  }
  check_charter(membership.charter(), proofs.secret);
  return Credentials{membership.charter(), self, proofs};
}

void check_charter(const Charter& charter, const std::string& secret_proof) {
  if (charter.protocol() != kProtocol) {
    throw Error{fmt::format("the cluster has protocol version {}, and this program version {}",
                            charter.protocol(), kProtocol)};
  }
  if (charter.secret_proof() != secret_proof) {
    throw Error{"this node's secret is not the cluster's: give all the same ODEON_AUTH_SECRET"};
  }
}

}  // namespace odeon::cluster
