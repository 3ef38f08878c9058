// All that a node needs to tell who is asking: its secret, a provider's keys and the warden's
// decrees. The last two change while it runs. Safe from any thread.
#pragma once

#include <atomic>
#include <shared_mutex>
#include <unordered_map>

#include "actors/bridge/options.h"
#include "actors/bridge/tokens.h"

namespace odeon::bridge {

class Bequest;
class Decrees;
class Provider;

class Authority {
 public:
  // What changes so seldom that each loop keeps a copy.
  struct Keys {
    std::shared_ptr<const Provider> provider;  // Null if there is none.
    std::string id_key;                        // For Request::new_id.
  };

  // Throws config::Error. `options` must outlive it.
  Authority(const Options& options, std::string secret, std::optional<std::string> old_secret);

  const Tokens& tokens() const { return tokens_; }
  Keys keys() const;
  // Grows whenever the keys may have changed, and costs next to nothing to read.
  uint64_t keys_version() const { return keys_version_; }
  Result<void> check_not_revoked(const Identity& identity) const;

  // Reads the provider's keys again. If they cannot be used, it logs why and keeps the old ones.
  void reload();

  // Decrees may come in any order, and more than once.
  void obey(const Decrees& decrees);
  // The fewest that say all that it has been told.
  Decrees decrees() const;
  // What the secret is to inherit from the old one, if it has not yet.
  std::optional<Bequest> due_bequest() const;

 private:
  std::string id_key() const;
  std::optional<std::string> inherited_key(const std::string& secret) const;

  const Options& options_;
  const std::string secret_;
  const std::optional<std::string> old_secret_;
  const Tokens tokens_;

  mutable std::shared_mutex mutex_;
  std::shared_ptr<const Provider> provider_;
  std::map<std::string, std::string> sealed_keys_;  // By heir.
  std::unordered_map<std::string, Time> revoked_at_;
  std::atomic<uint64_t> keys_version_ = 1;
  // A token that was issued after this needs no look, and no lock.
  std::atomic<Time> last_revoked_at_ = Time::min();
};

}  // namespace odeon::bridge
