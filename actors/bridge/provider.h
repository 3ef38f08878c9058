// Tokens from an outside identity provider. Safe from any thread.
#pragma once

#include "actors/bridge/options.h"
#include "actors/bridge/public_keys.h"
#include "actors/service/access.h"

namespace odeon::bridge {

class Provider {
 public:
  // Reads the file of keys, or throws config::Error. `options` must outlive it.
  explicit Provider(const Options::Provider& options);

  // None if it does not claim to be RS256 or ES256, and so is not for a provider to judge.
  std::optional<Result<Identity>> verify(std::string_view token, Time now) const;

  size_t key_count() const { return keys_.size(); }

 private:
  Result<Identity> read(const std::string& claims_json, Time now) const;

  const Options::Provider& options_;
  std::vector<PublicKey> keys_;
};

}  // namespace odeon::bridge
