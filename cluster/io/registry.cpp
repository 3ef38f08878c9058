#include "cluster/io/registry.h"

#include <fmt/core.h>
#include <google/protobuf/util/json_util.h>

#include "config/ensure.h"

namespace odeon::cluster {

std::string to_stored_json(const Message& message) {
  std::string json;
  ensure(google::protobuf::util::MessageToJsonString(message, &json).ok(), "a message has no JSON");
  return json;
}

bool from_stored_json(const std::string& json, Message& message) {
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  message.Clear();
  return google::protobuf::util::JsonStringToMessage(json, &message, options).ok();
}

const NodeInfo* Registry::Contents::node(std::string_view name) const {
  const auto found = std::find_if(roster.nodes().begin(), roster.nodes().end(),
                                  [&](const NodeInfo& node) { return node.name() == name; });
  return found == roster.nodes().end() ? nullptr : &*found;
}

const Registry::Contents& Registry::refresh() {
  const uint64_t revision = etcd_.revision();
  if (revision == revision_) return contents_;
  Etcd::Values values = etcd_.list(prefix_);

  Contents read;
  const auto parse = [&](const std::string& key, Message& message) {
    const auto found = values.find(key);
    if (found == values.end() || from_stored_json(found->second, message)) return;
    throw http::Error{fmt::format("etcd's key {} is not Odeon's", key)};
  };
  if (values.contains(charter_key())) parse(charter_key(), read.charter.emplace());
  for (const auto& [key, value] : values) {
    if (key.starts_with(key_of(NodeInfo{}))) parse(key, *read.roster.add_nodes());
  }
  for (uint32_t shard = 0; shard < kShards; ++shard) {
    Record& record = read.records[shard];
    record.set_shard(shard);
    parse(key_of(record), record);
  }
  revision_ = revision;
  values_ = std::move(values);
  return contents_ = std::move(read);
}

bool Registry::put(const Charter& charter) {
  Etcd::Swap swap;
  add(swap, charter_key(), charter);
  return etcd_.swap(swap);
}

bool Registry::put(const NodeInfo& node) {
  Etcd::Swap swap;
  add(swap, key_of(node), node);
  return etcd_.swap(swap);
}

bool Registry::put(const Contents& contents) {
  // The nodes go first, as there may be too many for one transaction. Alone they mean nothing.
  for (const NodeInfo& node : contents.roster.nodes()) {
    if (!put(node)) return false;
  }
  Etcd::Swap swap;
  add(swap, charter_key(), contents.charter.value());
  for (const Record& record : contents.records) add(swap, key_of(record), record);
  return etcd_.swap(swap);
}

std::vector<Record> Registry::swap(const std::vector<Record>& proposals) {
  static_assert(kShards <= Etcd::kMaxSwaps);
  std::vector<Record> tried;
  std::vector<Etcd::Swap> swaps;
  for (const Record& record : proposals) {
    if (record.version() != contents_.records.at(record.shard()).version() + 1) continue;
    add(swaps.emplace_back(), key_of(record), record);
    tried.push_back(record);
  }
  if (swaps.empty()) return {};

  std::vector<Record> stored;
  const std::vector<bool> succeeded = etcd_.swap(swaps);
  for (size_t at = 0; at < tried.size(); ++at) {
    if (succeeded[at]) stored.push_back(std::move(tried[at]));
  }
  return stored;
}

std::string Registry::key_of(const Record& record) const {
  return fmt::format("{}shards/{:02}", prefix_, record.shard());
}

void Registry::add(Etcd::Swap& swap, const std::string& key, const Message& value) const {
  swap.expected[charter_key()] = last_read(charter_key());
  swap.expected[key] = last_read(key);
  swap.puts[key] = to_stored_json(value);
}

std::optional<std::string> Registry::last_read(const std::string& key) const {
  const auto found = values_.find(key);
  if (found == values_.end()) return std::nullopt;
  return found->second;
}

}  // namespace odeon::cluster
