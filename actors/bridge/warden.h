// The one entity that knows what a token's signature cannot tell: whose tokens are revoked, and
// what one secret has inherited from another. It keeps these as a list of decrees that only grows,
// which each node follows.
#pragma once

#include "actors/bridge/warden.pb.h"
#include "runtime/entity.h"

namespace odeon::bridge {

class Warden : public Entity<WardenState> {
 public:
  static constexpr std::string_view kKind = "warden";
  static constexpr std::string_view kId = "warden";
  using Commands = CommandList<Revoke, Bequest, ListRevocations, ReadDecrees>;

  Result<Revocation> on(Turn& turn, const Revoke& request);
  void on(Turn& turn, const Bequest& bequest);
  Result<RevocationPage> on(Turn& turn, const ListRevocations& request);
  Result<Decrees> on(Turn& turn, const ReadDecrees& request);

 private:
  void issue(Turn& turn, const Decree& decree);
};

}  // namespace odeon::bridge
