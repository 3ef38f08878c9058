#include "tests/sim/sim_cluster.h"

namespace odeon::sim {
namespace {

using cluster::NodeInfo;
using cluster::Record;

constexpr Duration kPollPeriod{100};

// Small enough that a few seconds see windows fill, logs trimmed and snapshots in many chunks.
cluster::Tuning short_tuning(Schedule& schedule, uint8_t shards) {
  return {.shards = shards,
          .heartbeat = Duration{40},
          .silence = Duration{200},
          .resend = Duration{50},
          .rank_delay = schedule.up_to(60),
          .stall = Duration{80},
          .hung_disk = Duration{250},
          .replace_after = Duration{100} + schedule.up_to(800),
          .fallback_patience = Duration{150},
          .patience = Duration{500},
          .window_bytes = 100 + schedule.below(2000),
          .chunk_bytes = 200 + schedule.below(2000),
          .kept_log_bytes = 200 + schedule.below(8000),
          .kept_log_time = Duration{2000}};
}

std::string describe(const Record& record) {
  std::string set;
  for (const auto& holder : record.in_sync()) {
    set += fmt::format(" {}{}/{}", holder.disk() == record.primary() ? "*" : "", holder.name(),
                       holder.disk());
  }
  return fmt::format("shard {} version {} epoch {}:{}", record.shard(), record.version(),
                     record.epoch(), set);
}

}  // namespace

class SimCluster::NodeOutside : public cluster::Outside {
 public:
  NodeOutside(SimCluster& cluster, SimNode& node) : cluster_{cluster}, node_{node} {}

  void send(const NodeInfo& to, std::string frame) override { cluster_.send(node_, to, frame); }
  void swap(const Record& next) override { cluster_.swap(node_, next); }

 private:
  SimCluster& cluster_;
  SimNode& node_;
};

SimCluster::SimCluster(Schedule& schedule, const Kinds& kinds, uint8_t shards)
    : schedule_{schedule}, kinds_{kinds}, tuning_{short_tuning(schedule, shards)} {
  if (schedule.chance(50)) limits_.entity_bytes = 0;  // Entities are put away whenever they can be.
  if (schedule.chance(10)) limits_.calls_per_entity = 2;
}

SimNode& SimCluster::add_node(bool holds_data) {
  NodeInfo info;
  info.set_name(fmt::format("n{}", nodes_.size()));
  info.set_disk(++last_disk_ * 16);
  info.set_zone(fmt::format("z{}", schedule_.below(3)));
  info.add_roles(holds_data ? "data" : "edge");
  return nodes_.emplace_back(schedule_, kinds_, limits_, std::move(info));
}

void SimCluster::found(const SimNode& founder) {
  for (ShardId shard; shard.value < tuning_.shards; shard = shard.next()) {
    records_.push_back(cluster::first_record(shard, founder.info()));
  }
}

void SimCluster::start(SimNode& node) {
  if (node.is_up() || (entry(node) != nullptr && entry(node)->removed())) return;
  schedule_.trace("{} starts", node.name());
  node.boot(tuning_, std::make_unique<NodeOutside>(*this, node));
  node.post({}, [this, &node] { poll(node); });
  if (on_start) on_start(node);
}

void SimCluster::crash(SimNode& node, bool is_power_cut) {
  if (!node.is_up()) return;
  schedule_.trace("{} {}", node.name(), is_power_cut ? "loses power" : "is killed");
  node.crash(schedule_.below(node.machine().waiting_writes() + 1));
  for (SimNode& other : nodes_) {
    if (is_power_cut || weather.cut.contains({&node, &other})) continue;
    other.post(schedule_.up_to(5),
               [&other, disk = node.info().disk()] { other.member().on_broken({disk}); });
  }
}

void SimCluster::wipe(SimNode& node) {
  schedule_.trace("{} loses its disk", node.name());
  wiped_disks_.insert(node.info().disk());
  node.wipe(++last_disk_ * 16);
}

bool SimCluster::can_lose_disk() const {
  const auto has_two_disks = [&](const Record& record) {
    return std::count_if(record.in_sync().begin(), record.in_sync().end(),
                         [&](const auto& one) { return !wiped_disks_.contains(one.disk()); }) > 1;
  };
  const auto is_noticed = [&](const NodeInfo& node) { return !wiped_disks_.contains(node.disk()); };
  return std::all_of(records_.begin(), records_.end(), has_two_disks) &&
         std::all_of(swaps_in_flight_.begin(), swaps_in_flight_.end(), has_two_disks) &&
         std::all_of(roster_.nodes().begin(), roster_.nodes().end(), is_noticed) &&
         std::none_of(records_.begin(), records_.end(), [&](const Record& record) {
           return std::any_of(wiped_disks_.begin(), wiped_disks_.end(),
                              [&](uint64_t disk) { return cluster::is_in_sync(record, {disk}); });
         });
}

NodeInfo* SimCluster::entry(const SimNode& node) {
  for (NodeInfo& info : *roster_.mutable_nodes()) {
    if (info.name() == node.name()) return &info;
  }
  return nullptr;
}

bool SimCluster::holds_shards(const SimNode& node) const {
  return std::any_of(records_.begin(), records_.end(), [&](const Record& record) {
    return cluster::is_in_sync(record, {node.info().disk()});
  });
}

SimNode* SimCluster::any_running_node() {
  const size_t first = schedule_.below(nodes_.size());
  for (size_t step = 0; step < nodes_.size(); ++step) {
    if (SimNode& node = nodes_[(first + step) % nodes_.size()]; node.is_up()) return &node;
  }
  return nullptr;
}

void SimCluster::send(SimNode& from, const NodeInfo& to, const std::string& frame) {
  SimNode& target = *std::find_if(nodes_.begin(), nodes_.end(),
                                  [&](const SimNode& node) { return node.name() == to.name(); });
  if (weather.cut.contains({&from, &target}) || schedule_.chance(weather.frame_loss)) return;
  const auto deliver = [&](Duration delay) {
    // It may be the node's next boot that gets it.
    schedule_.after(delay, [&target, frame] {
      target.post({}, [&target, frame] { target.member().receive(frame); });
    });
  };
  if (schedule_.chance(weather.frame_repeats)) deliver(schedule_.up_to(400));
  if (schedule_.chance(weather.frame_disorder)) return deliver(schedule_.up_to(100));
  Duration& last = last_arrival_[{&from, &target}];
  last = std::max(last, schedule_.elapsed() + schedule_.up_to(4));
  deliver(last - schedule_.elapsed());
}

bool SimCluster::reaches_etcd(const SimNode& node) {
  return !weather.etcd_is_down && !weather.cut_from_etcd.contains(&node) &&
         !schedule_.chance(weather.etcd_loss);
}

// The swap takes effect even if its node has crashed since, and perhaps much later.
void SimCluster::swap(SimNode& from, const Record& next) {
  if (!reaches_etcd(from)) return;
  const auto in_flight = swaps_in_flight_.insert(swaps_in_flight_.end(), next);
  const Duration delay = schedule_.up_to(schedule_.chance(weather.etcd_loss) ? 500 : 8);
  schedule_.after(delay, [this, &from, in_flight] {
    const Record next = *in_flight;
    swaps_in_flight_.erase(in_flight);
    Record& stored = records_.at(next.shard());
    if (next.version() == stored.version() + 1) {
      schedule_.trace("etcd: {}", describe(next));
      require(next.in_sync_size() > 1 || stored.in_sync_size() == 1, "a set shrank to one");
      if (std::exchange(stored, next).epoch() < next.epoch() && on_promotion) on_promotion(from);
    }
    if (!reaches_etcd(from)) return;
    from.post(schedule_.up_to(8), [&from, stored] { from.member().learn(stored); });
  });
}

void SimCluster::poll(SimNode& node) {
  node.post(kPollPeriod, [this, &node] { poll(node); });
  if (!reaches_etcd(node)) return;
  NodeInfo* known = entry(node);
  if (known == nullptr) known = roster_.add_nodes();
  if (known->disk() != node.info().disk()) *known = node.info();
  node.member().learn(roster_);
  node.post(schedule_.up_to(20), [&node, records = records_] {
    for (const Record& record : records) node.member().learn(record);
  });
}

}  // namespace odeon::sim
