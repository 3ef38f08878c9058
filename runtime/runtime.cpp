#include "runtime/runtime.h"

#include <atomic>
#include <caf/actor_companion.hpp>
#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/event_based_actor.hpp>
#include <caf/scoped_actor.hpp>
#include <caf/send.hpp>
#include <future>
#include <random>
#include <shared_mutex>

#include "config/log.h"
#include "storage/group_commit.h"

// None of these leaves the process, so CAF need not know how to serialise them.
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(odeon::Call)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(odeon::Job)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(odeon::Outcome)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(odeon::Requests)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(odeon::Delivery)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(odeon::storage::Ticket)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(std::shared_ptr<odeon::runtime::Activation>)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(std::function<void()>)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(std::function<void(odeon::Answer)>)

namespace odeon::runtime {
namespace {

using Done = std::function<void(Answer)>;

// Not counted by the system, and not scheduled before its first message.
constexpr auto kLight = caf::hidden + caf::lazy_init;

class SystemClock : public Clock {
 public:
  Time now() const override { return time_now(); }
  Instant instant() const override { return instant_now(); }
};

// Turns catch what entities throw. Anything else is a broken invariant of the node, after which
// nothing in memory can be trusted. What was acknowledged is on disk.
void stop_on_exception(caf::scheduled_actor& actor) {
  actor.set_exception_handler([](caf::scheduled_actor*, std::exception_ptr& thrown) -> caf::error {
    try {
      std::rethrow_exception(thrown);
    } catch (const std::exception& error) {
      log::error("the node cannot go on: {}", error.what());
    }
    std::abort();
  });
}

// It runs the jobs of one activation at a time.
class EntityActor : public caf::event_based_actor {
 public:
  EntityActor(caf::actor_config& config, caf::actor node)
      : event_based_actor{config}, node_{std::move(node)} {}

  caf::behavior make_behavior() override {
    stop_on_exception(*this);
    return {[this](const std::shared_ptr<Activation>& activation, Job& job) {
      send(node_, activation->run(std::move(job)));
    }};
  }

 private:
  caf::actor node_;
};

// The actors of entities that have been put away, for the next to be activated. To end an actor
// wakes CAF's clock thread, which costs more than a turn. Only the node's actor uses this.
using SpareActors = std::vector<caf::actor>;
constexpr size_t kMaxSpareActors = 1024;

class EntityHandle : public Actor {
 public:
  EntityHandle(std::unique_ptr<Activation> activation, caf::actor actor, SpareActors& spares)
      : activation_{std::move(activation)}, actor_{std::move(actor)}, spares_{spares} {}

  ~EntityHandle() override {
    if (spares_.size() < kMaxSpareActors) spares_.push_back(std::move(actor_));
  }

  void run(Job job) override { caf::anon_send(actor_, activation_, std::move(job)); }

 private:
  std::shared_ptr<Activation> activation_;
  caf::actor actor_;
  SpareActors& spares_;
};

class NodeActor : public caf::event_based_actor {
 public:
  NodeActor(caf::actor_config& config, std::unique_ptr<Node>* node, std::atomic<bool>* ready)
      : event_based_actor{config}, node_{*node}, ready_{*ready} {}

  caf::behavior make_behavior() override {
    stop_on_exception(*this);
    return {
        [this](Requests& requests) { on_event([&] { node_->take(std::move(requests)); }); },
        [this](Outcome& outcome) { on_event([&] { node_->finish(std::move(outcome)); }); },
        [this](storage::Ticket ticket) { on_event([&] { node_->written(ticket); }); },
        [this](std::function<void()>& task) { on_event(task); },
        [this](caf::tick_atom tick) {
          on_event([&] { node_->tick(); });
          delayed_send(this, Node::kTick, tick);
        },
        [this](caf::flush_atom) {
          flush_is_queued_ = false;
          if (!node_) return;
          node_->flush();
          ready_ = node_->ready();
        },
    };
  }

 private:
  // The flush goes to the back of the mailbox, so it covers all that is waiting now.
  template <typename Event>
  void on_event(const Event& event) {
    if (!node_) return;
    event();
    if (!std::exchange(flush_is_queued_, true)) send(this, caf::flush_atom::value);
  }

  std::unique_ptr<Node>& node_;  // Null once stopped.
  std::atomic<bool>& ready_;
  bool flush_is_queued_ = false;
};

class DeskActor : public caf::event_based_actor {
 public:
  DeskActor(caf::actor_config& config, Desk desk)
      : event_based_actor{config}, desk_{std::move(desk)} {}

  caf::behavior make_behavior() override {
    return {[this](const Call& call, const Done& done) {
      try {
        done({desk_.take(call)});
      } catch (const std::exception& error) {
        log::error("{}: {} failed: {}", call.entity.kind(), call.command, error.what());
        done({internal_error()});
      }
    }};
  }

 private:
  Desk desk_;
};

struct SystemConfig : caf::actor_system_config {
  explicit SystemConfig(const Runtime::Options& options) {
    // Work stealing polls: it burns CPU at light load, and takes 100 µs to notice a message.
    set("scheduler.policy", caf::atom("sharing"));
    set("scheduler.max-threads", options.threads);
    // Without this, a busy actor keeps its thread for ever.
    set("scheduler.max-throughput", 256);
    set("logger.file-verbosity", caf::atom("quiet"));
    if (options.configure) options.configure(*this);
  }
};

}  // namespace

class Runtime::Parts : public Stage {
 public:
  Parts(const Kinds& kinds, storage::Store& store, const Options& options)
      : config{options},
        system{config},
        node_actor{system.spawn<NodeActor, kLight>(&node, &ready)},
        writer{store,
               {[this](storage::Ticket ticket) { caf::anon_send(node_actor, ticket); },
                [this](const std::string& cause) {
                  post([this, cause] { node->write_failed(cause); });
                }}},
        world{kinds, clock, store, writer, *this, random_seed(), options.limits} {}

  std::unique_ptr<Actor> spawn(std::unique_ptr<Activation> activation) override {
    if (spares.empty()) spares.push_back(system.spawn<EntityActor, kLight>(node_actor));
    caf::actor actor = std::move(spares.back());
    spares.pop_back();
    return std::make_unique<EntityHandle>(std::move(activation), std::move(actor), spares);
  }

  void deliver(Port port, Delivery delivery) override {
    const std::shared_lock lock{ports_mutex};
    caf::anon_send(ports.at(port.value), std::move(delivery));
  }

  void post(std::function<void()> task) const { caf::anon_send(node_actor, std::move(task)); }

  static uint64_t random_seed() {
    std::random_device source;
    return uint64_t{source()} << 32 | source();
  }

  SystemClock clock;
  std::unique_ptr<Node> node;
  std::atomic<bool> ready = false;
  SystemConfig config;
  caf::actor_system system;
  caf::actor node_actor;
  SpareActors spares;
  storage::GroupCommit writer;
  World world;
  std::shared_mutex ports_mutex;
  std::vector<caf::actor> ports;
  std::shared_mutex desks_mutex;
  std::map<std::string, caf::actor, std::less<>> desks;
  bool running = false;
};

Runtime::Runtime(const Kinds& kinds, storage::Store& store, const Options& options)
    : parts_{std::make_unique<Parts>(kinds, store, options)} {}

Runtime::~Runtime() {
  close_desks();
  stop();
  caf::anon_send_exit(parts_->node_actor, caf::exit_reason::user_shutdown);
}

void Runtime::start(const MakeNode& make_node) {
  parts_->node = make_node(parts_->world);
  parts_->ready = parts_->node->ready();
  parts_->running = true;
  caf::anon_send(parts_->node_actor, caf::tick_atom::value);
}

void Runtime::stop() {
  if (!std::exchange(parts_->running, false)) return;
  post_and_wait([this] {
    parts_->ready = false;
    parts_->node.reset();
  });
}

Port Runtime::open_port(Receiver receiver) {
  // A companion has no thread and no mailbox of its own: its messages go to the caller's loop.
  caf::actor actor = parts_->system.spawn<caf::actor_companion, caf::hidden>();
  caf::actor_cast<caf::actor_companion*>(actor)->on_enqueue(
      [receiver = std::move(receiver)](caf::mailbox_element_ptr message) {
        if (!message->content().match_elements<Delivery>()) return;
        receiver(std::move(message->content().get_mutable_as<Delivery>(0)));
      });
  const std::lock_guard lock{parts_->ports_mutex};
  parts_->ports.push_back(std::move(actor));
  return {static_cast<uint32_t>(parts_->ports.size() - 1)};
}

void Runtime::open_desk(std::string_view kind, Desk desk) {
  const std::lock_guard lock{parts_->desks_mutex};
  parts_->desks.emplace(kind, parts_->system.spawn<DeskActor, caf::detached>(std::move(desk)));
}

void Runtime::call_desk(Call call, Done done) {
  const std::shared_lock lock{parts_->desks_mutex};
  const auto desk = parts_->desks.find(call.entity.kind());
  if (desk == parts_->desks.end()) return done({unavailable()});
  caf::anon_send(desk->second, std::move(call), std::move(done));
}

void Runtime::close_desks() {
  std::unique_lock lock{parts_->desks_mutex};
  const auto closing = std::exchange(parts_->desks, {});
  lock.unlock();
  const caf::scoped_actor waiter{parts_->system, /*hide=*/true};
  for (const auto& [kind, desk] : closing) {
    waiter->send_exit(desk, caf::exit_reason::user_shutdown);
    waiter->wait_for(desk);
  }
}

void Runtime::send(Requests requests) {
  const std::shared_lock lock{parts_->desks_mutex};
  std::erase_if(requests.calls, [&](const Call& call) {
    // A desk has no id, which spares nearly every call the search.
    if (!call.entity.id().empty()) return false;
    const auto desk = parts_->desks.find(call.entity.kind());
    if (desk == parts_->desks.end()) return false;
    caf::anon_send(desk->second, call, Done{[this, caller = call.caller](Answer answer) {
                     Delivery delivery;
                     delivery.answers.emplace_back(caller.id, std::move(answer));
                     parts_->deliver(caller.port, std::move(delivery));
                   }});
    return true;
  });
  caf::anon_send(parts_->node_actor, std::move(requests));
}

void Runtime::post_and_wait(const std::function<void()>& task) {
  std::packaged_task awaited{task};
  auto done = awaited.get_future();
  post([&awaited] { awaited(); });
  done.get();
}

void Runtime::visit_host(const std::function<void(Host&)>& visit) {
  post_and_wait([&] { visit(parts_->node->host()); });
}

void Runtime::post(std::function<void()> task) { parts_->post(std::move(task)); }

bool Runtime::ready() const { return parts_->ready; }

caf::actor_system& Runtime::actor_system() { return parts_->system; }

}  // namespace odeon::runtime
