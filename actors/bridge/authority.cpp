#include "actors/bridge/authority.h"

#include <mutex>

#include "actors/bridge/provider.h"
#include "actors/bridge/warden.pb.h"
#include "actors/service/secrets.h"
#include "config/log.h"

namespace odeon::bridge {
namespace {

std::string heir_of(const std::string& secret) { return keyed_hash(secret, "odeon heir"); }

// Seals a key, and unseals it. The pad serves once, since an heir has one bequest.
std::string toggle_seal(const std::string& secret, std::string_view key) {
  std::string pad = keyed_hash(secret, "odeon bequest");
  for (size_t at = 0; at < pad.size(); ++at) pad[at] = static_cast<char>(pad[at] ^ key.at(at));
  return pad;
}

}  // namespace

Authority::Authority(const Options& options, std::string secret,
                     std::optional<std::string> old_secret)
    : options_{options},
      secret_{std::move(secret)},
      old_secret_{options.trusts_old_secret && old_secret != secret_ ? old_secret : std::nullopt},
      tokens_{secret_, old_secret_} {
  if (old_secret_)
    log::warn("the old secret's tokens are taken while ODEON_OLD_AUTH_SECRET is set");
  if (!options.provider.keys.empty()) provider_ = std::make_shared<Provider>(options.provider);
}

Authority::Keys Authority::keys() const {
  const std::shared_lock lock{mutex_};
  return {provider_, id_key()};
}

Result<void> Authority::check_not_revoked(const Identity& identity) const {
  if (identity.issued_at > last_revoked_at_.load()) return {};
  const std::shared_lock lock{mutex_};
  const auto found = revoked_at_.find(identity.user);
  if (found == revoked_at_.end() || identity.issued_at > found->second) return {};
  return refuse(UNAUTHENTICATED, "token_revoked",
                identity.issued_at == Time{}
                    ? "this user's tokens were revoked, and this one has no iat to show it is newer"
                    : "the token has been revoked");
}

void Authority::reload() {
  if (options_.provider.keys.empty()) return;
  try {
    const auto provider = std::make_shared<Provider>(options_.provider);
    const std::lock_guard lock{mutex_};
    provider_ = provider;
    ++keys_version_;
    log::info("the identity provider's keys are reloaded: there are {}", provider->key_count());
  } catch (const config::Error& error) {
    log::error("the identity provider's old keys stay: {}", error.what());
  }
}

void Authority::obey(const Decrees& decrees) {
  const std::lock_guard lock{mutex_};
  for (const Decree& decree : decrees.items()) {
    if (decree.has_bequest()) {
      sealed_keys_[decree.bequest().heir()] = decree.bequest().sealed_key();
      ++keys_version_;
    } else if (decree.has_revocation()) {
      Time& time = revoked_at_[decree.revocation().user_id()];
      time = std::max(time, from_millis(decree.revocation().revoked_at()));
      last_revoked_at_ = std::max(last_revoked_at_.load(), time);
    }
  }
}

Decrees Authority::decrees() const {
  const std::shared_lock lock{mutex_};
  Decrees decrees;
  for (const auto& [user, time] : revoked_at_) {
    Revocation& revocation = *decrees.add_items()->mutable_revocation();
    revocation.set_user_id(user);
    revocation.set_revoked_at(to_millis(time));
  }
  for (const auto& [heir, sealed_key] : sealed_keys_) {
    Bequest& bequest = *decrees.add_items()->mutable_bequest();
    bequest.set_heir(heir);
    bequest.set_sealed_key(sealed_key);
  }
  return decrees;
}

std::optional<Bequest> Authority::due_bequest() const {
  const std::shared_lock lock{mutex_};
  if (!old_secret_ || inherited_key(secret_)) return std::nullopt;
  Bequest bequest;
  bequest.set_heir(heir_of(secret_));
  bequest.set_sealed_key(toggle_seal(secret_, id_key()));
  return bequest;
}

// A retry finds what its first try made only if both have the same key, so a new secret goes on
// with the old one's.
std::string Authority::id_key() const {
  if (auto key = inherited_key(secret_)) return *key;
  const std::string& source = old_secret_ ? *old_secret_ : secret_;
  return inherited_key(source).value_or(keyed_hash(source, "odeon id"));
}

std::optional<std::string> Authority::inherited_key(const std::string& secret) const {
  const auto found = sealed_keys_.find(heir_of(secret));
  if (found == sealed_keys_.end()) return std::nullopt;
  return toggle_seal(secret, found->second);
}

}  // namespace odeon::bridge
