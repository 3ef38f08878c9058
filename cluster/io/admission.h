// How a data directory comes to belong to a cluster, and stays with that one.
#pragma once

#include <functional>

#include "cluster/io/options.h"
#include "storage/data_directory.h"
#include "storage/rocks_store.h"

namespace odeon::cluster {

// Hashes that stand for secrets.
struct Proofs {
  std::string secret;
  std::optional<std::string> old_secret;  // Only while the cluster's is being changed.
};

struct Credentials {
  Charter charter;
  NodeInfo self;
  Proofs proofs;
};

// Opens the database. Refuses that of a cluster's node if there is no cluster. If a member's is
// corrupt, moves it aside and makes a new one, which the other nodes will fill.
std::unique_ptr<storage::Store> open_store(const Options& options,
                                           const storage::DataDirectory& directory,
                                           const storage::RocksOptions& rocks);

// Counts this boot. The first time, it also founds or joins the cluster, and waits for etcd to do
// so: `pause` is called between tries, and returns false to give up. Throws config::Error if this
// directory may not be part of that cluster.
std::optional<Credentials> admit(const Options& options, const storage::DataDirectory& directory,
                                 storage::Store& store, const Proofs& proofs,
                                 const std::function<bool()>& pause);

// Throws config::Error if this program or its secret does not fit the charter.
void check_charter(const Charter& charter, const std::string& secret_proof);

}  // namespace odeon::cluster
