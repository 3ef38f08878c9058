// Standings over HTTP. A page that is not an admin's is read from the contest once in each
// kRenewalPeriod for each of the bridge's loops, however many ask for it.

#include <fmt/compile.h>
#include <xxhash.h>

#include "actors/judge/contests/board_json.h"
#include "actors/judge/contests/contest.h"
#include "actors/judge/contests/exports.h"
#include "actors/judge/contests/routes.h"
#include "actors/service/read_cache.h"

namespace odeon::judge {
namespace {

// If a copy lapsed during a slow commit, all its readers would come to the contest at once.
constexpr Duration kRenewalPeriod{350};
constexpr Duration kCopyLife{950};
constexpr size_t kCopyBytes = 32 * kMiB;
// An export lets its loop do other work after each so many.
constexpr int kRowsPerSlice = 10'000;

struct Page {
  Page(const BoardPage& read, bool is_stale)
      : json{board_json(read.board())},
        // Of the text alone, so that it tells nothing more, and is the same on every node.
        tag{fmt::format(FMT_COMPILE("\"{:016x}\""), XXH3_64bits(json.data(), json.size()))},
        is_roster_only{read.roster_only()},
        is_stale{is_stale} {}

  std::string json;
  std::string tag;
  bool is_roster_only;
  bool is_stale;
};

using Copies = ReadCache<Page>;

Response respond(const Request& request, const Page& page) {
  Response response{.headers = {{"ETag", page.tag}, {"Cache-Control", "private, no-cache"}}};
  if (request.header("If-None-Match").value_or("").find(page.tag) != std::string_view::npos) {
    response.status = 304;
  } else {
    response.body = page.json;
  }
  return response;
}

Result<bool> wants_public_view(const Request& request) {
  const auto view = request.query("view");
  if (view && view != "public") return invalid("view must be public, or absent");
  return view.has_value();
}

Result<ReadBoard> read_page_wish(const Request& request) {
  const auto page = PageWish::read(request);
  if (!page) return Refused{page.error()};
  ReadBoard read;
  read.set_skip(page->skip);
  read.set_limit(page->limit);
  if (const auto user = request.query("around")) {
    if (auto valid = check_user("around", *user); !valid) return Refused{valid.error()};
    read.set_around(std::string{*user});
  }
  return read;
}

Result<ReadBoard> read_top_wish(const Request& request) {
  return request.query_number("top", 1, PageWish::kMaxLimit).map([](auto top) {
    ReadBoard read;
    read.set_limit(top.value_or(PageWish::kDefaultLimit));
    return read;
  });
}

Task get_board(Request& request, Copies& copies, Result<ReadBoard> wish) {
  const std::string& id = request.path("id");
  ReadBoard read = co_await std::move(wish);
  read.set_with_cells(co_await request.query_flag("cells"));
  read.set_as_public(co_await wants_public_view(request));
  const Identity* who = request.identity();
  const bool is_admin = who != nullptr && who->has_role(kAdmin);
  const bool is_shared = !read.has_around() && (!is_admin || read.as_public());
  const std::string key =
      fmt::format(FMT_COMPILE("{}/{}/{}/{:d}"), id, read.skip(), read.limit(), read.with_cells());
  const Instant now = instant_now();

  if (const Copies::Copy copy = is_shared ? copies.find(key, now) : nullptr) {
    if (copy->is_roster_only && !is_admin) {
      CheckFollower follower;
      if (who != nullptr) follower.set_user(who->user);
      co_await request.read<Contest>(id, follower, Mode::kReadOrStale);
    }
    if (copy->is_stale) request.mark_stale();
    co_return respond(request, *copy);
  }
  *read.mutable_viewer() = viewer_of(request);
  const BoardPage fresh = co_await request.read<Contest>(id, read, Mode::kReadOrStale);
  Page page{fresh, request.is_stale()};
  if (!is_shared) co_return respond(request, page);
  const size_t bytes = page.json.capacity();
  co_return respond(request, *copies.keep(key, std::move(page), bytes, now));
}

template <typename Export>
Task export_board(Request& request) {
  ExportBoard read;
  read.set_as_public(co_await wants_public_view(request));
  const BoardExport all = co_await request.read<Contest>(request.path("id"), read);
  Export file{all};
  Standing standing;
  for (int at = 0; at < all.rows_size(); ++at) {
    if (at % kRowsPerSlice == kRowsPerSlice - 1) co_await request.pause(Duration::zero());
    decode_into(standing, all.rows(at));
    file.add(standing);
  }
  co_return std::move(file).finish();
}

}  // namespace

void declare_board_routes(Api& api) {
  const auto copies = std::make_shared<Copies>(kCopyLife, kCopyBytes, kCopyLife - kRenewalPeriod);
  const auto with_view = [](Route& route) -> Route& {
    return route.query("view", Shape::one_of({"public"}), "For an admin: as the others see it");
  };
  const auto board = [&](std::string name, auto read_wish) -> Route& {
    const auto handler = [copies, read_wish](Request& request) {
      return get_board(request, *copies, read_wish(request));
    };
    return with_view(api.route(std::move(name), Access::any(), handler))
        .header("If-None-Match")
        .query("cells", Shape::flag(), "With each row's result on each problem")
        .answers(200, Shape::of<Leaderboard>())
        .answers_nothing(304);
  };
  board("GET /leaderboard/{id}", read_page_wish)
      .about("A page of a competition's standings")
      .command("contests board")
      .query("page", Shape::whole(1), "Counted from 1")
      .query("limit", Shape::whole(1, PageWish::kMaxLimit), "100 by default")
      .query("around", Shape::text(), "In place of a page: the rows around this user's");
  board("GET /competitions/{id}/leaderboard", read_top_wish)
      .about("The first rows of a competition's standings")
      .query("top", Shape::whole(1, PageWish::kMaxLimit), "100 by default");

  const Access admin = Access::role(kAdmin);
  with_view(api.route("GET /competitions/{id}/standings.csv", admin, export_board<CsvExport>))
      .about("All of a competition's standings, for a spreadsheet")
      .answers(200, kCsvType);
  with_view(api.route("GET /competitions/{id}/scoreboard", admin, export_board<ClicsExport>))
      .about("All of a competition's standings, as a scoreboard of the CLICS Contest API 2023-06")
      .answers(200, Shape::any());

  api.topic<Contest>(kLeaderboardStream, Topic::Delivery::kCurrentValue, Access::any())
      .about("The first 100 rows of a competition's standings")
      .event<Leaderboard>("leaderboard");
}

}  // namespace odeon::judge
