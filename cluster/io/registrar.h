// The thread through which a member talks to etcd. It enters the node in the roster, makes the
// swaps that replicas ask for, and reads back what has changed.
//
// It polls, and has no lease or watch to lose: links tell of a death sooner than a lease could, and
// a primary tells the others of its swap itself.
#pragma once

#include <condition_variable>
#include <thread>

#include "cluster/io/admission.h"
#include "cluster/io/registry.h"

namespace odeon::cluster {

// Why a node that has `known` records must not use an etcd with these contents. None if it may.
std::optional<std::string> fault_of(const Registry::Contents& contents, const Charter& charter,
                                    const std::vector<Record>& known);

class Registrar {
 public:
  static constexpr Duration kPollPeriod{500};

  // All are called on the registrar's thread.
  struct Listener {
    std::function<std::vector<Record>()> known_records;
    std::function<void(std::vector<Record>)> on_records;
    std::function<void(Roster)> on_roster;
    std::function<void(std::string)> on_expelled;
  };

  Registrar(const Options& options, Credentials credentials, Listener listener);
  ~Registrar();

  // A later proposal for the shard replaces this one if it has not yet been sent.
  void swap(const Record& next);
  // Reads etcd soon.
  void stir();

 private:
  void run();
  void step();
  // Whether `entry`, which is under this node's name, is this boot's. If not, tries to make it so.
  bool enter(const NodeInfo* entry);

  Registry registry_;
  Credentials credentials_;
  Listener listener_;
  bool is_entered_ = false;
  bool is_troubled_ = false;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::map<uint32_t, Record> proposals_;
  bool is_stirred_ = true;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace odeon::cluster
