#include "cluster/io/links.h"

#include <caf/actor_registry.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/event_based_actor.hpp>
#include <caf/io/middleman.hpp>
#include <caf/io/publish.hpp>
#include <caf/openssl/manager.hpp>
#include <caf/openssl/publish.hpp>
#include <caf/scoped_actor.hpp>
#include <caf/send.hpp>
#include <condition_variable>
#include <thread>

#include "cluster/io/probe.h"
#include "config/log.h"

namespace odeon::cluster {
namespace {

constexpr Duration kConnectTimeout{1000};
constexpr Duration kRedialPause{100};

// The way to one node, and a thread that makes it again whenever it is lost.
class Dialer {
 public:
  Dialer(const Options& options, caf::actor_system& system, caf::actor own, const NodeInfo& to)
      : options_{options}, system_{system}, own_{std::move(own)}, to_{to}, thread_{[this] {
          run();
        }} {}

  ~Dialer() {
    stop();
    thread_.join();
  }

  void stop() {
    const std::lock_guard lock{mutex_};
    is_stopping_ = true;
    wake_.notify_one();
  }

  const NodeInfo& node() const { return to_; }

  caf::actor remote() {
    const std::lock_guard lock{mutex_};
    return remote_;
  }

  // Returns whether it was this one's connection. The old handle would stay dead even if the same
  // node came back, so it is always replaced.
  bool on_down(const caf::actor_addr& source) {
    const std::lock_guard lock{mutex_};
    if (remote_ != source) return false;
    remote_ = nullptr;
    wake_.notify_one();
    return true;
  }

 private:
  void run() {
    pthread_setname_np(pthread_self(), "odeon-dialer");
    std::unique_lock lock{mutex_};
    while (!is_stopping_) {
      lock.unlock();
      const caf::actor found = dial();
      lock.lock();
      remote_ = found;
      if (found) caf::anon_send(own_, caf::connect_atom::value, found);
      wake_.wait_for(lock, kRedialPause, [this] { return is_stopping_; });
      wake_.wait(lock, [this] { return is_stopping_ || !remote_; });
    }
  }

  caf::actor dial() {
    const auto address = config::HostPort::parse("a node's address", to_.address());
    if (!options_.uses_tls() && !http::is_loopback_host(address.host)) {
      log::error("node {} is off loopback, and this node has no cluster.tls", to_.name());
      return nullptr;
    }
    // CAF connects with no timeout, and one connect() that hangs would hold up all others.
    if (!accepts_connections(address, kConnectTimeout)) return nullptr;

    const auto& middleman = options_.uses_tls() ? system_.openssl_manager().actor_handle()
                                                : system_.middleman().actor_handle();
    caf::actor found;
    caf::scoped_actor {
      system_, /*hide=*/true
      } -> request(middleman, kConnectTimeout, caf::connect_atom::value, address.host, address.port)
          .receive(
              [&](const caf::node_id&, const caf::strong_actor_ptr& actor,
                  const std::set<std::string>&) { found = caf::actor_cast<caf::actor>(actor); },
              [&](const caf::error& error) {
                log::warn(
                    "node {} accepts a connection but no link, as when it is frozen or "
                    "one's certificate is not the other's authority's: {}",
                    to_.name(), system_.render(error));
              });
    return found;
  }

  const Options& options_;
  caf::actor_system& system_;
  caf::actor own_;
  NodeInfo to_;
  std::mutex mutex_;
  std::condition_variable wake_;
  caf::actor remote_;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace

class Links::Parts {
 public:
  Parts(const Options& options, DiskId own_disk, caf::actor_system& system, Listener listener)
      : options{options},
        own_disk{own_disk},
        system{system},
        listener{std::move(listener)},
        own{system.spawn<caf::hidden>(
            [](caf::event_based_actor* self, Parts* parts) { return parts->run(self); }, this)} {}

  caf::behavior run(caf::event_based_actor* self) {
    self->set_default_handler(caf::drop);
    self->set_error_handler([](caf::error&) {});
    self->set_down_handler([this](const caf::down_msg& down) {
      const std::lock_guard lock{mutex};
      for (const auto& [disk, dialer] : dialers) {
        if (dialer->on_down(down.source)) listener.on_broken(disk);
      }
      for (auto& [disk, caller] : callers) {
        if (caller != down.source) continue;
        caller = nullptr;
        listener.on_broken(disk);
      }
    });
    return {[this](std::string& frame) { listener.on_frame(std::move(frame)); },
            [this, self](caf::connect_atom, const caf::actor& dialled) {
              self->monitor(dialled);
              caf::anon_send(dialled, caf::link_atom::value, own_disk.value, own);
            },
            [this, self](caf::link_atom, uint64_t disk, const caf::actor& caller) {
              self->monitor(caller);
              const std::lock_guard lock{mutex};
              callers[{disk}] = caller;
            }};
  }

  void stop() {
    std::unique_lock lock{mutex};
    auto stopped = std::exchange(dialers, {});
    for (const auto& [disk, dialer] : stopped) dialer->stop();
    lock.unlock();
    stopped.clear();
    caf::scoped_actor waiter{system, /*hide=*/true};
    waiter->send_exit(own, caf::exit_reason::user_shutdown);
    waiter->wait_for(own);
  }

  caf::actor way_to(const NodeInfo& node) {
    const std::lock_guard lock{mutex};
    const DiskId disk{node.disk()};
    if (disk < own_disk) return callers[disk];
    std::unique_ptr<Dialer>& dialer = dialers[disk];
    if (!dialer) dialer = std::make_unique<Dialer>(options, system, own, node);
    return dialer->remote();
  }

  const Options& options;
  DiskId own_disk;
  caf::actor_system& system;
  Listener listener;
  std::mutex mutex;
  std::map<DiskId, std::unique_ptr<Dialer>> dialers;
  std::map<DiskId, caf::actor> callers;
  caf::actor own;
};

void Links::configure(const Options& options, caf::actor_system_config& config) {
  config.load<caf::io::middleman>();
  // By default CAF never notices a frozen peer, and would queue for it without bound.
  config.set("middleman.heartbeat-interval", caf::timespan{std::chrono::seconds{1}});
  config.set("middleman.connection-timeout", caf::timespan{std::chrono::seconds{5}});
  config.set("middleman.workers", 0);  // A frame is one string, so there is nothing to share out.
  if (!options.uses_tls()) return;
  config.load<caf::openssl::manager>();
  config.openssl_cafile = options.tls.authority;
  config.openssl_certificate = options.tls.certificate;
  config.openssl_key = options.tls.key;
}

Links::Links(const Options& options, DiskId own_disk, caf::actor_system& system, Listener listener)
    : parts_{std::make_unique<Parts>(options, own_disk, system, std::move(listener))} {
  // These would let a peer spawn actors and change settings.
  system.registry().erase(caf::atom("SpawnServ"));
  system.registry().erase(caf::atom("ConfigServ"));

  const auto address = config::HostPort::parse("--peer-listen", options.listen);
  const char* host = address.host.c_str();
  const auto port = options.uses_tls()
                        ? caf::openssl::publish(parts_->own, address.port, host, /*reuse=*/true)
                        : caf::io::publish(parts_->own, address.port, host, /*reuse=*/true);
  if (port) return;
  parts_->stop();
  throw config::Error{
      fmt::format("cannot listen on {}: {}", options.listen, system.render(port.error()))};
}

Links::~Links() { parts_->stop(); }

void Links::send(const NodeInfo& to, std::string frame) {
  const caf::actor remote = parts_->way_to(to);
  if (remote) caf::anon_send(remote, std::move(frame));
}

void Links::keep(const Roster& roster) {
  std::vector<std::unique_ptr<Dialer>> dropped;  // Joined after the lock is released.
  const std::lock_guard lock{parts_->mutex};
  for (auto next = parts_->dialers.begin(); next != parts_->dialers.end();) {
    const auto entry = next++;
    const NodeInfo& dialled = entry->second->node();
    const auto is_same = [&](const NodeInfo& node) {
      return !node.removed() && node.disk() == dialled.disk() &&
             node.address() == dialled.address();
    };
    if (std::any_of(roster.nodes().begin(), roster.nodes().end(), is_same)) continue;
    dropped.push_back(std::move(parts_->dialers.extract(entry).mapped()));
  }
}

}  // namespace odeon::cluster
