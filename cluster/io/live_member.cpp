#include "cluster/io/live_member.h"

namespace odeon::cluster {

LiveMember::LiveMember(const Options& options, const Credentials& credentials,
                       runtime::Runtime& runtime, std::function<void(std::string)> on_expelled)
    : options_{options}, charter_{credentials.charter}, runtime_{runtime} {
  runtime.start([&](const runtime::World& world) {
    Outside& outside = *this;
    auto member =
        std::make_unique<Member>(world, options.tuning, credentials.self, charter_.id(), outside);
    member_ = member.get();
    return member;
  });

  const auto on_frame = [this](std::string frame) {
    runtime_.post([this, frame = std::move(frame)] { receive(frame); });
  };
  const auto on_broken = [this](DiskId disk) {
    runtime_.post([this, disk] { member_->on_broken(disk); });
  };
  try {
    links_.emplace(options, DiskId{credentials.self.disk()}, runtime.actor_system(),
                   Links::Listener{on_frame, on_broken});
  } catch (const config::Error&) {
    runtime.stop();
    throw;
  }

  const auto on_records = [this](std::vector<Record> records) {
    runtime_.post([this, records = std::move(records)] {
      for (const Record& record : records) member_->learn(record);
    });
  };
  const auto on_roster = [this](const Roster& roster) {
    runtime_.post([this, roster] { member_->learn(roster); });
    links_->keep(roster);
  };
  registrar_.emplace(options, credentials,
                     Registrar::Listener{[this] { return records(); }, on_records, on_roster,
                                         std::move(on_expelled)});
  runtime.post([this] { is_connected_ = true; });
}

LiveMember::~LiveMember() {
  runtime_.post_and_wait([this] { is_connected_ = false; });
  registrar_.reset();
  links_.reset();
  runtime_.stop();
}

void LiveMember::leave() {
  constexpr Duration kLook{20};
  runtime_.post([this] { member_->leave(); });
  size_t fewest = SIZE_MAX;
  for (Instant give_up_at = Instant::max(); fewest > 0 && instant_now() < give_up_at;) {
    std::this_thread::sleep_for(kLook);
    const size_t left = ask([](const Member& member) {
      const auto& peers = member.peers().all();
      const bool has_heir = std::any_of(peers.begin(), peers.end(), [&](const auto& entry) {
        return member.peers().is_available(entry.first) && !entry.second.vitals.leaving();
      });
      return has_heir ? member.replicas().count_primaries() : 0;
    });
    if (left < fewest) give_up_at = instant_now() + options_.tuning.fallback_patience;
    fewest = std::min(fewest, left);
  }
}

void LiveMember::receive(std::string_view frame) {
  member_->receive(frame);
  for (Call& call : member_->errands().take_arrived()) {
    const Caller caller = call.caller;
    runtime_.call_desk(std::move(call), [this, caller](Answer answer) {
      runtime_.post([this, caller, answer = std::move(answer)]() mutable {
        member_->errands().answer(caller, std::move(answer));
      });
    });
  }
}

void LiveMember::call_desk(const std::string& node, Call call, Errands::Done done) {
  runtime_.post([this, node, call = std::move(call), done = std::move(done)] {
    for (const auto& [disk, peer] : member_->peers().all()) {
      if (peer.info.name() == node) return member_->errands().send(disk, call, done);
    }
    done({not_found("there is no node named " + node)});
  });
}

std::vector<Record> LiveMember::records() const {
  return ask([](const Member& member) {
    std::vector<Record> records;
    for (ShardId shard; shard.value < kShards; shard = shard.next()) {
      records.emplace_back(member.replicas()[shard].record()).set_shard(shard.value);
    }
    return records;
  });
}

void LiveMember::send(const NodeInfo& to, std::string frame) {
  if (is_connected_) links_->send(to, std::move(frame));
}

void LiveMember::swap(const Record& next) {
  if (is_connected_) registrar_->swap(next);
}

}  // namespace odeon::cluster
