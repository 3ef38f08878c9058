// The thread that tells a node's Authority of the warden's decrees. It keeps a copy of them in the
// data directory, so that a node which starts out of the warden's reach forgets none.
#pragma once

#include <condition_variable>
#include <thread>

#include "actors/bridge/authority.h"
#include "actors/service/service.h"

namespace odeon::bridge {

class WardenFollower {
 public:
  // How long a node that starts waits to hear of the revocations that it has missed.
  static constexpr Duration kPatience = std::chrono::seconds{3};

  static void declare(Kinds& kinds);

  // Reads the copy, or throws config::Error. It must outlive the runtime's threads.
  WardenFollower(Authority& authority, std::filesystem::path data_directory);

  // Returns once it has caught up, or after kPatience.
  void start(Backstage& backstage);
  void stop();

  // Whether it has had all that the warden can give, at some time since it started.
  bool has_caught_up() const { return has_caught_up_; }

 private:
  void follow(Backstage& backstage);
  Result<void> catch_up(Backstage& backstage);
  Result<std::string> ask(Backstage& backstage, const Message& command, Mode mode);
  void save();

  Authority& authority_;
  std::filesystem::path data_directory_;
  uint64_t decrees_read_ = 0;
  std::atomic<bool> has_caught_up_ = false;
  std::atomic<bool> is_stopping_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_stirred_ = false;
  std::thread thread_;
};

}  // namespace odeon::bridge
