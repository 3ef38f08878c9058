#include "cluster/io/registrar.h"

#include "config/log.h"

namespace odeon::cluster {
namespace {

// Between tries, so that an etcd that refuses connections is not hammered.
constexpr Duration kPauseAfterError{50};

}  // namespace

std::optional<std::string> fault_of(const Registry::Contents& contents, const Charter& charter,
                                    const std::vector<Record>& known) {
  if (!contents.charter) return "it has lost the cluster's records";
  if (contents.charter->id() != charter.id()) return "it has the records of another cluster";
  for (const Record& ours : known) {
    const Record& theirs = contents.records.at(ours.shard());
    const bool has_forked = theirs.version() == ours.version() &&
                            theirs.SerializeAsString() != ours.SerializeAsString();
    if (theirs.version() < ours.version() || has_forked) {
      return fmt::format("its record of shard {} is older than this node's", ours.shard());
    }
  }
  return std::nullopt;
}

Registrar::Registrar(const Options& options, Credentials credentials, Listener listener)
    : registry_{options},
      credentials_{std::move(credentials)},
      listener_{std::move(listener)},
      thread_{[this] { run(); }} {}

Registrar::~Registrar() {
  {
    const std::lock_guard lock{mutex_};
    is_stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Registrar::swap(const Record& next) {
  {
    const std::lock_guard lock{mutex_};
    proposals_[next.shard()] = next;
  }
  stir();
}

void Registrar::stir() {
  const std::lock_guard lock{mutex_};
  is_stirred_ = true;
  wake_.notify_one();
}

void Registrar::run() {
  pthread_setname_np(pthread_self(), "odeon-etcd");
  while (true) {
    std::unique_lock lock{mutex_};
    wake_.wait_for(lock, kPollPeriod, [this] { return is_stopping_ || is_stirred_; });
    if (is_stopping_) return;
    is_stirred_ = false;
    lock.unlock();
    try {
      step();
    } catch (const http::Error& error) {
      is_troubled_ = true;
      log::warn("etcd does not answer: {}", error.what());
      std::this_thread::sleep_for(kPauseAfterError);
      stir();
    } catch (const config::Error& error) {
      return listener_.on_expelled(error.what());
    }
  }
}

void Registrar::step() {
  // Taken first, so that all of it is from before what etcd then says.
  const std::vector<Record> known = listener_.known_records();
  const Registry::Contents& contents = registry_.refresh();
  if (const auto fault = fault_of(contents, credentials_.charter, known)) {
    is_troubled_ = true;
    log::error("etcd is refused, as {}; see `recover` in `odeon console help`", *fault);
    return;
  }
  if (std::exchange(is_troubled_, false)) log::info("etcd is in use again");
  const auto& [secret, old_secret] = credentials_.proofs;
  if (contents.charter->secret_proof() == old_secret && old_secret != secret) {
    if (registry_.put(credentials_.charter)) log::info("the cluster's secret is changed");
    return stir();
  }
  check_charter(*contents.charter, secret);
  if (!enter(contents.node(credentials_.self.name()))) return stir();
  listener_.on_roster(contents.roster);
  listener_.on_records(contents.records);

  std::vector<Record> proposals;
  std::unique_lock lock{mutex_};
  for (auto& [shard, record] : std::exchange(proposals_, {}))
    proposals.push_back(std::move(record));
  lock.unlock();
  if (proposals.empty()) return;
  listener_.on_records(registry_.swap(proposals));
  stir();  // To learn what has beaten those that failed.
}

bool Registrar::enter(const NodeInfo* entry) {
  NodeInfo& self = credentials_.self;
  const auto refuse = [&](std::string_view cause) {
    throw config::Error{fmt::format("the node {} {}", self.name(), cause)};
  };
  if (entry != nullptr && entry->disk() == self.disk()) {
    if (entry->removed()) refuse("has been removed from the cluster: join with an empty directory");
    if (entry->boot() > self.boot()) refuse("has run since this copy of its directory was made");
    if (entry->boot() == self.boot()) return is_entered_ = true;
    self.set_draining(entry->draining());
  } else if (entry != nullptr && !entry->removed()) {
    // At the same address the old one is surely gone, as this one listens there.
    if (entry->address() != self.address()) {
      refuse(fmt::format("is already in the cluster, at {}: remove it first, or take another name",
                         entry->address()));
    }
    if (is_entered_) refuse("has been replaced by another of that name");
  }
  registry_.put(self);
  return false;
}

}  // namespace odeon::cluster
