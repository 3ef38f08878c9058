// Reading a paste: its text in three dialects, its page and its hits.

#include <fmt/core.h>

#include "actors/paste/calendar.h"
#include "actors/paste/ledger.h"
#include "actors/paste/link.h"
#include "actors/paste/paste.h"
#include "actors/paste/routes.h"
#include "actors/service/json_writer.h"
#include "config/text.h"

namespace odeon::paste {
namespace {

enum class View { kRaw, kJson, kHaste, kPage, kStats };

bool is_linked_by_query(View view) { return view == View::kJson || view == View::kStats; }

// In a path a link may have an extension, which tells the page the language.
Result<std::optional<uint64_t>> link_in(const Request& request, View view) {
  if (is_linked_by_query(view)) return link_in_query(request);
  const std::string_view name = request.path("link");
  return parse_link(name.substr(0, name.find('.')));
}

bool is_alive(const Contents& contents, Time now) {
  return contents.bytes() > 0 &&
         (!contents.has_expires_at() || now < from_millis(contents.expires_at()));
}

// Chat programs and browsers fetch links that no one has opened. Those that say so are kept out.
Result<void> check_not_preview(const Request& request) {
  const std::string agent = lower_ascii(request.header("User-Agent").value_or(""));
  bool is_preview = request.header("Sec-Purpose").has_value();
  for (const char* mark : {"bot", "preview", "facebookexternalhit", "whatsapp", "mastodon"}) {
    is_preview |= agent.find(mark) != std::string::npos;
  }
  if (!is_preview) return {};
  return refuse(FORBIDDEN, "preview_refused",
                "this paste burns after reading, and the request looks like a link preview");
}

Shape json_shape() {
  return Shape::object()
      .with("paste_contents", Shape::text())
      .with("created_at", Shape::text())
      .with("burn_after_reading", Shape::flag())
      .with("expiration_length_in_minutes", Shape::number().or_null())
      .maybe_with("expires_at", Shape::time());
}

std::string as_json(const Contents& contents) {
  std::string json = R"({"paste_contents":)";
  append_json(json, std::string_view{contents.text()});
  json += fmt::format(R"(,"created_at":"{}","burn_after_reading":{})",
                      moment_text(from_millis(contents.created_at())), contents.burns());
  if (!contents.has_expires_at())
    return std::move(json) + R"(,"expiration_length_in_minutes":null})";
  const double minutes =
      static_cast<double>(contents.expires_at() - contents.created_at()) / 60'000;
  return std::move(json) + fmt::format(R"(,"expiration_length_in_minutes":{},"expires_at":{}}})",
                                       minutes, to_json(from_millis(contents.expires_at())));
}

Response show_text(View view, const std::string& id, const Contents& contents) {
  if (view == View::kJson) return {200, as_json(contents)};
  if (view == View::kHaste) {
    return {200, fmt::format(R"({{"data":{},"key":"{}"}})",
                             to_json(std::string_view{contents.text()}), id)};
  }
  return {200, contents.text(), kTextType};
}

Response show_head(View view, const Contents& contents) {
  Response response{.content_type = view == View::kRaw ? kTextType : kJsonType};
  if (view == View::kRaw) {
    response.headers.emplace_back("Content-Length", std::to_string(contents.bytes()));
  }
  if (contents.burns()) response.headers.emplace_back("X-Burn-After-Reading", "true");
  return response;
}

// The page holds nothing of the paste: it asks for the text once it is open.
Response show_paste_page(const Request& request, const Result<void>& found) {
  const bool wants_html =
      request.header("Accept").value_or("").find("text/html") != std::string_view::npos;
  if (!found && !wants_html) return problem(found.error());
  Response response = show_page("paste", found ? 200 : found.error().status());
  response.headers = {{"Referrer-Policy", "no-referrer"}, {"X-Robots-Tag", "noindex"}};
  return response;
}

Task read_paste(Request& request, Desk& desk, View view, bool is_head) {
  const auto link = co_await link_in(request, view);
  const std::string id = link ? link_text(*link) : "";
  const Instant now = instant_now();
  auto copy = desk.copies.find(id, now);
  if (!copy && link) {
    Contents fresh = co_await request.read<Paste>(id, Read{});
    const size_t bytes = fresh.text().size();  // 0 if there is no paste, or it burns.
    copy = bytes > 0 ? desk.copies.keep(id, std::move(fresh), bytes, now)
                     : std::make_shared<const Contents>(std::move(fresh));
  }
  Result<void> found = desk.reveal(request, copy && is_alive(*copy, request.received_at()));
  if (view == View::kPage) co_return show_paste_page(request, found);
  co_await std::move(found);

  if (view == View::kStats) {
    GetHits get;
    get.set_link(*link);
    co_return ok(co_await request.read<Ledger>(Ledger::kId, get, Mode::kReadOrStale));
  }
  if (is_head) co_return show_head(view, *copy);
  if (copy->burns()) {
    co_await check_not_preview(request);
    const Contents burnt = co_await request.write<Paste>(id, Burn{});
    if (burnt.bytes() == 0) co_return no_such_paste();
    co_return show_text(view, id, burnt);
  }
  desk.hits.count(*link, request.received_at());
  co_return show_text(view, id, *copy);
}

// A browser sends no token for a page, so it must not learn from one whether a link is in use.
Task show_page_unchecked(Request& request) { co_return show_paste_page(request, {}); }

// Haste clients show their users the server's address, perhaps /share, and the key.
Task redirect_to_page(Request& request) {
  const std::string& name = request.path("link");
  if (!check_id("link", name) || !link_in(request, View::kPage).value()) {
    co_return not_found("no route has this path");
  }
  Response response{.status = 302, .content_type = kTextType};
  response.headers.emplace_back("Location", "/p/" + name);
  co_return response;
}

}  // namespace

void declare_reading(Api& api, Desk& desk) {
  const Access reader = desk.options.token_to_read ? Access::user() : Access::any();
  const auto handler = [&desk](View view, bool is_head = false) -> Route::Handler {
    return [&desk, view, is_head](Request& request) {
      return read_paste(request, desk, view, is_head);
    };
  };
  const auto of_link = [&](std::string name, View view, bool is_head = false) -> Route& {
    Route& route = api.route(std::move(name), reader, handler(view, is_head));
    if (is_linked_by_query(view))
      route.required_query("shortlink", Shape::text(), "The paste's link");
    return route;
  };
  const auto text = [&](const std::string& path, View view) -> Route& {
    Route& get = of_link("GET " + path, view).header("User-Agent").header("Sec-Purpose");
    of_link("HEAD " + path, view, /*is_head=*/true)
        .about("Whether a paste exists, which counts no hit and burns nothing")
        .answers_nothing(200);
    return get.refuses(403, "preview_refused");
  };
  text("/raw/{link:text}", View::kRaw).about("A paste's text").answers(200, kTextType);
  text("/api/v1/paste", View::kJson).about("A paste").answers(200, json_shape());
  text("/documents/{link:text}", View::kHaste)
      .about("A paste, as haste clients read it")
      .answers(200, Shape::object().with("data", Shape::text()).with("key", Shape::text()));
  of_link("GET /api/v1/paste/stats", View::kStats)
      .about("A paste's hits in each month")
      .command("pastes hits")
      .answers<Stats>();
  api.route("GET /p/{link:text}", Access::any(),
            desk.options.token_to_read ? show_page_unchecked : handler(View::kPage))
      .about("A paste's page")
      .header("Accept")
      .answers(200, kPageType)
      .answers(404, kPageType)
      .answers(429, kPageType);
  for (const char* name : {"GET /share/{link:text}", "GET /{link:text}"}) {
    api.route(name, Access::any(), redirect_to_page)
        .about("The way to a paste's page from a link that haste clients show")
        .answers_nothing(302);
  }
}

}  // namespace odeon::paste
