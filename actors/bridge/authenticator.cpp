#include "actors/bridge/authenticator.h"

#include <utility>

#include "actors/bridge/provider.h"

namespace odeon::bridge {
namespace {

// Enough for all who poll the board of a contest of 100,000.
constexpr size_t kMaxVerifiedTokens = 131'072;

}  // namespace

Result<Who> Authenticator::of_token(std::string_view token) {
  const Time now = time_now();
  refresh_keys();
  const auto known = verified_.find(token);
  Result<Who> who = known != verified_.end() ? known->second : verify(token, now);
  if (!who) return who;
  if ((*who)->expires_at <= now) return token_expired();
  if (auto stands = check_not_revoked(who->get()); !stands) return Refused{stands.error()};
  return who;
}

Result<Who> Authenticator::of_ticket(std::string_view ticket) const {
  auto identity = authority_.tokens().verify_ticket(ticket, time_now());
  if (!identity) return Refused{std::move(identity.error())};
  if (auto stands = check_not_revoked(&*identity); !stands) return Refused{stands.error()};
  return std::make_shared<const Identity>(std::move(*identity));
}

Result<void> Authenticator::check_not_revoked(const Identity* who) const {
  return who != nullptr ? authority_.check_not_revoked(*who) : Result<void>{};
}

std::string_view Authenticator::id_key() {
  refresh_keys();
  return id_keys_.back();
}

void Authenticator::refresh_keys() {
  const uint64_t version = authority_.keys_version();
  if (std::exchange(keys_version_, version) == version) return;
  Authority::Keys keys = authority_.keys();
  if (std::exchange(provider_, keys.provider) != keys.provider) verified_.clear();
  if (id_keys_.empty() || id_keys_.back() != keys.id_key)
    id_keys_.push_back(std::move(keys.id_key));
}

Result<Who> Authenticator::verify(std::string_view token, Time now) {
  auto outside = provider_ ? provider_->verify(token, now) : std::nullopt;
  auto identity = outside ? std::move(*outside) : authority_.tokens().verify(token, now);
  if (!identity) return Refused{std::move(identity.error())};
  if (verified_.size() == kMaxVerifiedTokens) verified_.clear();
  return verified_.emplace(token, std::make_shared<const Identity>(std::move(*identity)))
      .first->second;
}

}  // namespace odeon::bridge
