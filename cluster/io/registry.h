// A cluster's keys in etcd. Under the prefix, each holds a message as JSON:
//
//   charter       the cluster's id, made once
//   nodes/NAME    a NodeInfo
//   shards/NN     a Record
//
// Every change is a compare-and-swap against what was last read, and against the charter. All
// methods throw http::Error if etcd does not answer. One thread at a time may use it.
#pragma once

#include "cluster/io/etcd.h"
#include "cluster/io/options.h"
#include "runtime/codec.h"

namespace odeon::cluster {

std::string to_stored_json(const Message& message);
// False if the text is not such a message.
bool from_stored_json(const std::string& json, Message& message);

class Registry {
 public:
  struct Contents {
    const NodeInfo* node(std::string_view name) const;

    std::optional<Charter> charter;
    Roster roster;
    std::vector<Record> records{kShards};  // Of version 0 where there is none.
  };

  explicit Registry(const Options& options)
      : etcd_{options.etcd, options.tls}, prefix_{options.prefix} {}

  // Reads etcd again.
  const Contents& refresh();
  const Contents& contents() const { return contents_; }

  // Each of these returns false if what it would replace has changed since it was read.

  bool put(const Charter& charter);
  bool put(const NodeInfo& node);
  // Writes all of `contents`, to found a cluster or to recover one.
  bool put(const Contents& contents);
  // Returns those that were stored: each must be the next version of the record last read.
  std::vector<Record> swap(const std::vector<Record>& proposals);

 private:
  std::string key_of(const NodeInfo& node) const { return prefix_ + "nodes/" + node.name(); }
  std::string key_of(const Record& record) const;
  std::string charter_key() const { return prefix_ + "charter"; }
  void add(Etcd::Swap& swap, const std::string& key, const Message& value) const;
  std::optional<std::string> last_read(const std::string& key) const;

  Etcd etcd_;
  std::string prefix_;
  uint64_t revision_ = 0;
  Etcd::Values values_;
  Contents contents_;
};

}  // namespace odeon::cluster
