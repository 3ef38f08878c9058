#include "actors/bridge/core_routes.h"

#include <fmt/core.h>

#include "actors/bridge/bridge.pb.h"
#include "actors/bridge/openapi.h"
#include "actors/bridge/warden.h"
#include "actors/service/rate_limiter.h"
#include "actors/service/secrets.h"
#include "actors/service/unicode.h"
#include "config/text.h"

namespace odeon::bridge {
namespace {

using std::chrono::floor;
using std::chrono::seconds;

constexpr Duration kGuestLife = std::chrono::days{30};
constexpr size_t kGuestIdBytes = 12;

Result<void> check_name(std::string_view name) {
  if (is_blank(name)) return invalid("name is empty");
  if (name.size() > kMaxUserBytes) {
    return invalid(fmt::format("name must be at most {} bytes", kMaxUserBytes));
  }
  if (printable(name) != name) return invalid("name must have no control characters");
  return {};
}

Task start_session(Request& request, const Options& options, const Authority& authority,
                   RateLimiter& new_guests) {
  if (!options.guests) co_return refuse(FORBIDDEN, "guests_disabled", "this server has no guests");
  const std::string& name = request.body<NewSession>().name();
  co_await check_name(name);
  if (options.limits_rate) co_await new_guests.take(request.address(), instant_now());

  const Identity guest{"guest-" + to_hex(request.new_id().substr(0, kGuestIdBytes)),
                       name,
                       {},
                       floor<seconds>(request.received_at() + kGuestLife)};
  // A retry names the same guest, and must not undo a revocation.
  if (!authority.check_not_revoked(guest)) co_return forbidden("this guest is revoked");
  Session session;
  session.set_token(authority.tokens().sign(guest));
  session.set_user_id(guest.user);
  session.set_name(guest.name);
  session.set_expires_at(to_millis(guest.expires_at));
  co_return created(session);
}

Task issue_ticket(Request& request, const Tokens& tokens) {
  const Time expiry = floor<seconds>(
      std::min(request.received_at() + Tokens::kTicketLife, request.user().expires_at));
  Ticket ticket;
  ticket.set_ticket(tokens.sign_ticket(request.user(), expiry));
  ticket.set_expires_at(to_millis(expiry));
  co_return created(ticket);
}

Task revoke(Request& request, Authority& authority) {
  Revoke command;
  command.set_user_id(request.path("user"));
  const Revocation revocation = co_await request.write<Warden>(Warden::kId, command);
  // This node does not wait to hear of it as the others do.
  Decrees news;
  *news.add_items()->mutable_revocation() = revocation;
  authority.obey(news);
  co_return ok(revocation);
}

Task list_revocations(Request& request) {
  ListRevocations list;
  list.set_cursor(std::string{request.query("cursor").value_or("")});
  co_return ok(co_await request.read<Warden>(Warden::kId, list));
}

Task answer_with(Response response) { co_return response; }

Response health(const char* status) {
  Health health;
  health.set_status(status);
  return ok(health);
}

Response not_ready() {
  return problem(
      refuse(UNAVAILABLE, "unavailable", "the node is starting or stopping, or its disk has failed")
          .value());
}

void declare_token_routes(Api& api, const Options& options, Authority& authority) {
  const auto new_guests = std::make_shared<RateLimiter>(
      options.guests_per_minute, std::chrono::minutes{1}, options.guests_per_minute,
      fmt::format("more than {} new guests a minute from this address", options.guests_per_minute));
  api.route("POST /session", Access::any(),
            [&options, &authority, new_guests](Request& request) {
              return start_session(request, options, authority, *new_guests);
            })
      .about("Sign in as a guest")
      .body<NewSession>()
      .answers<Session>(201)
      .refuses(403, "guests_disabled");
  api.route("POST /tickets", Access::user(),
            [&authority](Request& request) { return issue_ticket(request, authority.tokens()); })
      .about("A ticket, which stands in for the token in the URL of an event stream")
      .answers<Ticket>(201);
  api.route("POST /admin/revocations/{user:text}", Access::role(kAdmin),
            [&authority](Request& request) { return revoke(request, authority); })
      .about("Refuse the tokens that a user has now, and close their connections")
      .command("revoke")
      .answers<Revocation>();
  api.route("GET /admin/revocations", Access::role(kAdmin), list_revocations)
      .about("Whose tokens have been revoked, and when")
      .command("revocations")
      .query("cursor", Shape::text(), "The nextCursor of the page before")
      .answers<RevocationPage>();
}

// It is made at the first request, when all routes have been declared.
void declare_description(Api& api) {
  struct Document {
    std::once_flag once;
    std::string json;
  };
  const auto handler = [&api, document = std::make_shared<Document>()](Request&) {
    std::call_once(document->once, [&] { document->json = describe_api(api, ODEON_VERSION); });
    return answer_with({.body = document->json});
  };
  api.route("GET /openapi.json", Access::any(), handler)
      .about("This description of the API")
      .answers(200, Shape::object());
}

}  // namespace

void declare_core_routes(Api& api, const Options& options, Authority& authority,
                         const std::vector<std::string>& services, std::function<bool()> ready) {
  api.section("server");
  declare_token_routes(api, options, authority);
  declare_description(api);

  Info info;
  info.set_version(ODEON_VERSION);
  info.mutable_services()->Add(services.begin(), services.end());
  info.set_guests(options.guests);
  info.mutable_origins()->Add(options.origins.begin(), options.origins.end());
  api.route("GET /info", Access::any(), [info](Request&) { return answer_with(ok(info)); })
      .about("The version, and the services that run")
      .answers<Info>();

  api.route("GET /healthz", Access::any(), [](Request&) { return answer_with(health("alive")); })
      .about("Whether the node is alive")
      .answers<Health>()
      .unmetered();
  api.route("GET /readyz", Access::any(),
            [ready = std::move(ready)](Request&) {
              return answer_with(ready() ? health("ready") : not_ready());
            })
      .about("Whether the node is serving")
      .answers<Health>()
      .unmetered();
}

}  // namespace odeon::bridge
