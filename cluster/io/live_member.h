// A Member in a running server: driven by the runtime, and joined to etcd and to the other nodes.
#pragma once

#include "cluster/io/links.h"
#include "cluster/io/registrar.h"
#include "cluster/member.h"

namespace odeon::cluster {

class LiveMember : private Outside {
 public:
  // Starts the runtime. `on_expelled` is called, on any thread, if the node may not go on.
  LiveMember(const Options& options, const Credentials& credentials, runtime::Runtime& runtime,
             std::function<void(std::string)> on_expelled);
  // Stops the runtime.
  ~LiveMember() override;

  // Hands this node's shards to others, for as long as that makes progress.
  void leave();

  // Runs `look(const Member&)` inside the node's actor, and waits for what it returns.
  template <typename Look>
  auto ask(Look look) const {
    std::invoke_result_t<Look, const Member&> seen{};
    runtime_.post_and_wait([&] { seen = look(std::as_const(*member_)); });
    return seen;
  }

  // Calls a desk of another node. `done` runs inside the node's actor.
  void call_desk(const std::string& node, Call call, Errands::Done done);

  std::vector<Record> records() const;
  // etcd has been changed by other means than this member.
  void stir() { registrar_->stir(); }

  const Options& options() const { return options_; }
  const Charter& charter() const { return charter_; }

 private:
  void receive(std::string_view frame);
  void send(const NodeInfo& to, std::string frame) override;
  void swap(const Record& next) override;

  const Options& options_;
  Charter charter_;
  runtime::Runtime& runtime_;
  Member* member_ = nullptr;
  std::optional<Links> links_;
  std::optional<Registrar> registrar_;
  bool is_connected_ = false;  // To those two. It belongs to the node's actor.
};

}  // namespace odeon::cluster
