#include "actors/bridge/warden.h"

namespace odeon::bridge {
namespace {

constexpr char kDecrees = 'd';
constexpr char kRevocations = 'u';
constexpr char kBequests = 'b';

constexpr int kRevocationsPerPage = 100;
constexpr int kDecreesPerPage = 2000;

}  // namespace

Result<Revocation> Warden::on(Turn& turn, const Revoke& request) {
  const std::string key = row(kRevocations, request.user_id());
  Revocation revocation = turn.get<Revocation>(key).value_or(Revocation{});
  revocation.set_user_id(request.user_id());
  // Whichever clock is behind, no token comes back to life.
  revocation.set_revoked_at(
      std::max({revocation.revoked_at(), to_millis(turn.now()), to_millis(turn.received_at())}));
  turn.put(key, revocation);
  Decree decree;
  *decree.mutable_revocation() = revocation;
  issue(turn, decree);
  return revocation;
}

void Warden::on(Turn& turn, const Bequest& bequest) {
  const std::string key = row(kBequests, bequest.heir());
  if (turn.get<Bequest>(key)) return;
  turn.put(key, bequest);
  Decree decree;
  *decree.mutable_bequest() = bequest;
  issue(turn, decree);
}

Result<RevocationPage> Warden::on(Turn& turn, const ListRevocations& request) {
  RevocationPage page;
  const Rows rows = Rows::in(kRevocations).after(row(kRevocations, request.cursor()));
  turn.scan<Revocation>(rows, [&](Revocation revocation) {
    if (page.items_size() < kRevocationsPerPage) {
      *page.add_items() = std::move(revocation);
    } else {
      page.set_next_cursor(page.items().rbegin()->user_id());
    }
    return !page.has_next_cursor();
  });
  return page;
}

Result<Decrees> Warden::on(Turn& turn, const ReadDecrees& request) {
  Decrees page;
  page.set_count(state_.count());
  turn.scan<Decree>(Rows::in(kDecrees).after(row(kDecrees, request.after())), [&](Decree decree) {
    *page.add_items() = std::move(decree);
    return page.items_size() < kDecreesPerPage;
  });
  return page;
}

void Warden::issue(Turn& turn, const Decree& decree) {
  state_.set_count(state_.count() + 1);
  turn.put(row(kDecrees, state_.count()), decree);
  turn.publish(make_event(kKind, state_.count(), "decree", Nothing{}));
}

}  // namespace odeon::bridge
