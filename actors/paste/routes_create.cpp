// Making a paste, in the three dialects: JSON, plain text and haste.

#include <fmt/core.h>

#include <cmath>

#include "actors/paste/ledger.h"
#include "actors/paste/link.h"
#include "actors/paste/paste.h"
#include "actors/paste/routes.h"
#include "actors/paste/upload.h"
#include "actors/service/json_writer.h"
#include "actors/service/secrets.h"
#include "actors/service/unicode.h"

namespace odeon::paste {
namespace {

constexpr int kMaxDraws = 8;
constexpr size_t kTokenBytes = 16;
constexpr double kMaxMinutes = 100 * 365 * 24 * 60;
// What a paste takes beside its text, so that tiny ones fill the cap too.
constexpr size_t kOverheadBytes = 256;
// More than can be pasted in the life of a copy. With less room, each paste asks the ledger.
constexpr size_t kAmpleRoom = 512 * kMiB;
// What may surround a text in its body, and how much JSON's escapes may swell it.
constexpr size_t kEnvelopeBytes = 16 * kKiB;
constexpr size_t kMaxEscapeBytes = 6;

struct Dialect {
  Result<Create> (*read)(Request&);
  Response (*answer)(const NewLink&);
};

Result<Create> read_json_body(Request& request) {
  auto& body = request.body<NewPaste>();
  Create create;
  create.set_text(std::move(*body.mutable_text()));
  create.set_burns(body.burns());
  if (!body.has_minutes()) return create;
  if (body.minutes() <= 0 || body.minutes() > kMaxMinutes) {
    return invalid("expiration_length_in_minutes must be above 0 and at most 100 years, or null");
  }
  create.set_life_milliseconds(std::max(1LL, std::llround(body.minutes() * 60'000)));
  return create;
}

Result<Create> read_upload(Request& request) {
  auto text =
      uploaded_text(request.header("Content-Type").value_or(""), std::move(request.raw_body()));
  if (!text) return Refused{text.error()};
  if (!is_utf8(*text)) return invalid("the text is not valid UTF-8; convert it, as with iconv");
  Create create;
  create.set_text(std::move(*text));

  const auto burns = request.query_flag("burn");
  if (!burns) return Refused{burns.error()};
  create.set_burns(*burns);
  if (const auto expires = request.query("expires")) {
    const auto life = parse_duration(*expires);
    if (!life || *life <= Duration::zero()) {
      return invalid("expires must be a time such as 30s, 10m, 12h or 7d, up to 100 years");
    }
    create.set_life_milliseconds(life->count());
  }
  return create;
}

Response answer_in_json(const NewLink& link) { return created(link); }

Response answer_in_text(const NewLink& link) { return {201, link.url() + "\n", kTextType}; }

// Its clients expect a 200, and cut the key out by its place.
Response answer_as_haste(const NewLink& link) {
  return {200, fmt::format(R"({{"key":"{}"}})", link.shortlink())};
}

Result<void> check_size(const std::string& text, const Options& options) {
  if (text.empty()) return invalid("the text is empty");
  if (text.size() <= options.max_bytes) return {};
  return too_large(
      fmt::format("the text has {} bytes, and the most is {}", text.size(), options.max_bytes));
}

// Empty, for a URL that is only a path, if there is no Host that could be one.
std::string base_url(const Request& request, const Options& options) {
  if (!options.public_url.empty()) return options.public_url;
  const std::string_view host = request.header("Host").value_or("");
  const bool is_host = !host.empty() && std::all_of(host.begin(), host.end(), [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view{".-_:[]"}.find(c) != std::string_view::npos;
  });
  if (!is_host) return "";
  return fmt::format("{}://{}", request.is_encrypted() ? "https" : "http", host);
}

size_t room_left(const Usage& usage, const Options& options) {
  const size_t used = usage.bytes() + usage.pastes() * kOverheadBytes;
  return options.max_total_bytes - std::min(used, options.max_total_bytes);
}

Task create_paste(Request& request, Desk& desk, ReadCache<Usage>& usages, Dialect dialect) {
  const Options& options = desk.options;
  Create create = co_await dialect.read(request);
  co_await check_size(create.text(), options);

  const Instant now = instant_now();
  auto usage = usages.find({}, now);
  if (!usage || room_left(*usage, options) < kAmpleRoom) {
    Usage fresh = co_await request.read<Ledger>(Ledger::kId, GetUsage{}, Mode::kReadOrStale);
    usage = usages.keep({}, std::move(fresh), 0, now);
  }
  create.set_is_store_full(desk.is_disk_low ||
                           room_left(*usage, options) < create.text().size() + kOverheadBytes);

  for (int draw = 0; draw < kMaxDraws; ++draw) {
    const std::string random = request.new_id(draw);
    NewLink link;
    link.set_shortlink(link_text(draw_link(random)));
    link.set_delete_token(to_hex(std::string_view{random}.substr(random.size() - kTokenBytes)));
    create.set_delete_token(link.delete_token());
    const Creation creation = co_await request.write<Paste>(link.shortlink(), create);
    if (creation.is_link_taken()) continue;

    link.set_url(base_url(request, options) + "/p/" + link.shortlink());
    if (creation.has_expires_at()) link.set_expires_at(creation.expires_at());
    Response response = dialect.answer(link);
    response.headers.emplace_back("X-Delete-Token", link.delete_token());
    co_return response;
  }
  co_return overloaded("every link that was drawn is taken");
}

}  // namespace

void declare_creating(Api& api, Desk& desk) {
  const auto usages = std::make_shared<ReadCache<Usage>>(kCopyLife, kKiB);
  const auto route = [&](std::string name, Dialect dialect) -> Route& {
    const Access access = desk.options.token_to_create ? Access::user() : Access::any();
    const auto handler = [&desk, usages, dialect](Request& request) {
      return create_paste(request, desk, *usages, dialect);
    };
    return api.route(std::move(name), access, handler).header("Host").refuses(503, "pastebin_full");
  };
  const size_t most = desk.options.max_bytes;
  route("POST /api/v1/paste", {read_json_body, answer_in_json})
      .about("Make a paste")
      .body<NewPaste>()
      .body_limit(most * kMaxEscapeBytes + kEnvelopeBytes)
      .answers<NewLink>(201);
  const auto upload = [&](std::string name, Response (*answer)(const NewLink&)) -> Route& {
    return route(std::move(name), {read_upload, answer})
        .raw_body()
        .header("Content-Type")
        .body_limit(most + kEnvelopeBytes)
        .query("expires", Shape::text(), "As in 30s, 10m, 12h or 7d")
        .query("burn", Shape::flag(), "Whether the first reading deletes it");
  };
  upload("POST /p", answer_in_text)
      .about("Make a paste of the body, and get its URL")
      .answers(201, kTextType);
  upload("POST /documents", answer_as_haste)
      .about("Make a paste, as haste clients do")
      .answers(200, Shape::object().with("key", Shape::text()));
}

}  // namespace odeon::paste
