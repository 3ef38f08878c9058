// All of a node's settings, read from the command line and the file.
#pragma once

#include <map>

#include "actors/bridge/options.h"
#include "cluster/io/options.h"
#include "program/program.h"
#include "runtime/world.h"
#include "storage/data_directory.h"
#include "storage/rocks_store.h"

namespace odeon::program {

// Where settings come from, weakest first.
struct Sources {
  bool demo = false;
  std::string file;
  std::map<std::string, std::string> flags;
  std::vector<std::string> assignments;
};

struct Setup {
  // Also fills in the services' own settings. Throws config::Error.
  Setup(const Sources& sources, const Services& all_services);

  storage::DataDirectory directory() const { return storage::DataDirectory{data}; }

  // From the environment, or else the data directory. Throws if there is none.
  std::string secret() const;
  std::optional<std::string> secret_if_any() const;
  // The same, but makes one if there is none. The directory must be claimed.
  std::string secret_or_new() const;
  // The one before, while the secret is being changed.
  static std::optional<std::string> old_secret();

  bool demo;
  std::vector<std::string> services;
  std::string data = "./data";
  size_t threads;
  storage::RocksOptions store;
  runtime::Limits limits;
  bridge::Options bridge;
  cluster::Options cluster;
};

}  // namespace odeon::program
