#include "actors/bridge/authenticator.h"

#include "actors/bridge/provider.h"

namespace odeon::bridge {
namespace {

constexpr size_t kMaxVerifiedTokens = 32'768;

}  // namespace

Result<Who> Authenticator::of_token(std::string_view token) {
  const Time now = time_now();
  const Authority::Standing& current = standing();
  const auto known = verified_.find(token);
  Result<Who> who = known != verified_.end() ? known->second : verify(token, now);
  if (!who) return who;
  if ((*who)->expires_at <= now) return token_expired();
  if (auto stands = current.check_not_revoked(**who); !stands) return Refused{stands.error()};
  return who;
}

Result<Who> Authenticator::of_ticket(std::string_view ticket) {
  auto identity = authority_.tokens().verify_ticket(ticket, time_now());
  if (!identity) return Refused{std::move(identity.error())};
  if (auto stands = check_not_revoked(&*identity); !stands) return Refused{stands.error()};
  return std::make_shared<const Identity>(std::move(*identity));
}

Result<void> Authenticator::check_not_revoked(const Identity* who) {
  return who != nullptr ? standing().check_not_revoked(*who) : Result<void>{};
}

std::string_view Authenticator::id_key() {
  standing();
  return id_keys_.back();
}

const Authority::Standing& Authenticator::standing() {
  const uint64_t version = authority_.version();
  if (version == version_) [[likely]] {
    return *standing_;
  }
  version_ = version;
  const auto before = std::exchange(standing_, authority_.standing());
  if (before && before->provider != standing_->provider) verified_.clear();
  if (!before || before->id_key != standing_->id_key) id_keys_.push_back(standing_->id_key);
  return *standing_;
}

Result<Who> Authenticator::verify(std::string_view token, Time now) {
  auto outside = standing_->provider ? standing_->provider->verify(token, now) : std::nullopt;
  auto identity = outside ? std::move(*outside) : authority_.tokens().verify(token, now);
  if (!identity) return Refused{std::move(identity.error())};
  if (verified_.size() == kMaxVerifiedTokens) verified_.clear();
  return verified_.emplace(token, std::make_shared<const Identity>(std::move(*identity)))
      .first->second;
}

}  // namespace odeon::bridge
