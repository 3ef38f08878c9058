#include "tests/sim/faults.h"

namespace odeon::sim {

constexpr size_t kMaxNodes = 5;

Faults::Faults(SimCluster& cluster)
    : cluster_{cluster}, schedule_{cluster.schedule()}, longest_gap_{100 + schedule_.below(600)} {
  while (mix_.empty()) {
    for (const Fault fault :
         {&Faults::kill, &Faults::cut_power, &Faults::cut_all_power, &Faults::pause,
          &Faults::isolate, &Faults::cut_one_way, &Faults::garble_frames, &Faults::trouble_etcd,
          &Faults::wipe_disk, &Faults::trouble_disk, &Faults::change_members}) {
      if (schedule_.chance(55)) mix_.push_back(fault);
    }
  }
  // The moments after a promotion are the most delicate, and chance alone would seldom hit them.
  cluster_.on_promotion = [this, odds = schedule_.below(30)](SimNode& node) {
    if (!schedule_.chance(odds)) return;
    schedule_.after(schedule_.up_to(20), [this, &node] {
      if (!is_healed_) schedule_.chance(50) ? kill(node) : isolate(node);
    });
  };
  schedule_.after(schedule_.up_to(longest_gap_), [this] { strike(); });
}

void Faults::strike() {
  if (is_healed_) return;
  if (SimNode* node = cluster_.any_running_node())
    (this->*mix_[schedule_.below(mix_.size())])(*node);
  schedule_.after(schedule_.up_to(longest_gap_), [this] { strike(); });
}

void Faults::mend_later(std::function<void()> mend) {
  schedule_.after(schedule_.up_to(schedule_.chance(30) ? 50 : 800), std::move(mend));
}

void Faults::heal() {
  schedule_.trace("all faults end");
  is_healed_ = true;
  cluster_.weather = {};
  for (SimNode& node : cluster_.nodes()) {
    if (node.has_failed_disk()) cluster_.crash(node, /*is_power_cut=*/false);
    cluster_.start(node);
  }
}

void Faults::kill(SimNode& node) {
  cluster_.crash(node, /*is_power_cut=*/false);
  mend_later([this, &node] { cluster_.start(node); });
}

void Faults::cut_power(SimNode& node) {
  cluster_.crash(node, /*is_power_cut=*/true);
  mend_later([this, &node] { cluster_.start(node); });
}

void Faults::cut_all_power(SimNode& /*node*/) {
  for (SimNode& node : cluster_.nodes()) cut_power(node);
}

void Faults::pause(SimNode& node) {
  const Duration time = schedule_.up_to(700);
  schedule_.trace("{} pauses for {} ms", node.name(), time.count());
  node.pause(time);
}

void Faults::isolate(SimNode& node) {
  schedule_.trace("{} is cut off", node.name());
  for (SimNode& other : cluster_.nodes()) {
    cluster_.weather.cut.insert({{&node, &other}, {&other, &node}});
  }
  if (schedule_.chance(50)) cluster_.weather.cut_from_etcd.insert(&node);
  mend_later([this, &node] {
    schedule_.trace("{} is joined again", node.name());
    std::erase_if(cluster_.weather.cut,
                  [&](const auto& way) { return way.first == &node || way.second == &node; });
    cluster_.weather.cut_from_etcd.erase(&node);
  });
}

void Faults::cut_one_way(SimNode& node) {
  SimNode& other = *cluster_.any_running_node();
  schedule_.trace("{} cannot reach {}", node.name(), other.name());
  cluster_.weather.cut.insert({&node, &other});
  mend_later([this, &node, &other] { cluster_.weather.cut.erase({&node, &other}); });
}

void Faults::garble_frames(SimNode& /*node*/) {
  schedule_.trace("frames are lost, repeated and reordered");
  auto& weather = cluster_.weather;
  weather.frame_loss = schedule_.below(20);
  weather.frame_repeats = schedule_.below(30);
  weather.frame_disorder = schedule_.below(30);
  mend_later([&weather] { weather.frame_loss = weather.frame_disorder = 0; });
}

void Faults::trouble_etcd(SimNode& /*node*/) {
  auto& weather = cluster_.weather;
  weather.etcd_is_down = schedule_.chance(40);
  weather.etcd_loss = schedule_.below(60);
  schedule_.trace("etcd {}", weather.etcd_is_down ? "is down" : "loses requests and answers");
  mend_later([&weather] { weather.etcd_is_down = false; });
}

void Faults::wipe_disk(SimNode& node) {
  if (!cluster_.can_lose_disk()) return;
  kill(node);
  cluster_.wipe(node);
}

void Faults::trouble_disk(SimNode& node) {
  const bool fails = schedule_.chance(40);
  schedule_.trace("the disk of {} {}", node.name(), fails ? "fails" : "hangs");
  if (!fails) return node.hang_disk(schedule_.up_to(700));
  node.fail_disk();
  mend_later([this, &node] {
    if (!is_healed_) kill(node);
  });
}

// As an operator may, through the console.
void Faults::change_members(SimNode& node) {
  if (cluster_.nodes().size() < kMaxNodes && schedule_.chance(50)) {
    return cluster_.start(cluster_.add_node(/*holds_data=*/schedule_.chance(80)));
  }
  cluster::NodeInfo* entry = cluster_.entry(node);
  if (entry == nullptr) return;
  const auto others =
      std::count_if(cluster_.nodes().begin(), cluster_.nodes().end(), [&](auto& one) {
        const cluster::NodeInfo* other = cluster_.entry(one);
        return &one != &node && other != nullptr && has_role(*other, "data") && !other->draining();
      });
  if (entry->draining() && others > 2 && !cluster_.holds_shards(node) &&
      node.member().peers().own_vitals().pending() == 0 && cluster_.can_lose_disk()) {
    schedule_.trace("{} is removed", node.name());
    entry->set_removed(true);
    cluster_.crash(node, /*is_power_cut=*/false);
    cluster_.wipe(node);
  } else if (entry->draining() || others >= 2) {
    schedule_.trace("{} is {}", node.name(), entry->draining() ? "undrained" : "drained");
    entry->set_draining(!entry->draining());
  }
}

}  // namespace odeon::sim
