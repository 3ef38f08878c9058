#include "actors/bridge/core_routes.h"

#include <fmt/core.h>

#include "actors/bridge/bridge.pb.h"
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

Task start_session(Request& request, const Options& options, const Tokens& tokens,
                   RateLimiter& new_guests) {
  if (!options.guests) co_return refuse(FORBIDDEN, "guests_disabled", "this server has no guests");
  const std::string& name = request.body<NewSession>().name();
  co_await check_name(name);
  if (options.limits_rate) co_await new_guests.take(request.address(), instant_now());

  const Identity guest{"guest-" + to_hex(request.new_id().substr(0, kGuestIdBytes)),
                       name,
                       {},
                       floor<seconds>(request.received_at() + kGuestLife)};
  Session session;
  session.set_token(tokens.sign(guest));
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

}  // namespace

void declare_core_routes(Api& api, const Options& options, const Tokens& tokens,
                         const std::vector<std::string>& services, std::function<bool()> ready) {
  const auto new_guests = std::make_shared<RateLimiter>(
      options.guests_per_minute, std::chrono::minutes{1}, options.guests_per_minute,
      fmt::format("more than {} new guests a minute from this address", options.guests_per_minute));
  api.section("server");
  api.route("POST /session", Access::any(),
            [&options, &tokens, new_guests](Request& request) {
              return start_session(request, options, tokens, *new_guests);
            })
      .about("Sign in as a guest").body<NewSession>().answers<Session>(201).refuses(403, "guests_disabled");
  api.route("POST /tickets", Access::user(),
            [&tokens](Request& request) { return issue_ticket(request, tokens); })
.about("A ticket, which stands in for the token in the URL of an event stream").answers<Ticket>(201);

  Info info;
  info.set_version(ODEON_VERSION);
  info.mutable_services()->Add(services.begin(), services.end());
  info.set_guests(options.guests);
  info.mutable_origins()->Add(options.origins.begin(), options.origins.end());
  api.route("GET /info", Access::any(), [info](Request&) { return answer_with(ok(info)); })
.about("The version, and the services that run").answers<Info>();

  api.route("GET /healthz", Access::any(), [](Request&) { return answer_with(health("alive")); })
.about("Whether the node is alive").answers<Health>()      .unmetered();
  api.route("GET /readyz", Access::any(),
            [ready = std::move(ready)](Request&) {
              return answer_with(ready() ? health("ready") : not_ready());
            })
.about("Whether the node is serving").answers<Health>()      .unmetered();
}

}  // namespace odeon::bridge
