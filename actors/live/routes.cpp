#include "actors/live/routes.h"

#include <fmt/core.h>

#include "actors/live/video.h"
#include "actors/service/unicode.h"

namespace odeon::live {
namespace {

constexpr std::string_view kModerator = "moderator";
constexpr size_t kMaxCodePoints = 2000;
constexpr uint64_t kDefaultPageSize = 10;
constexpr uint64_t kMaxPageSize = 1000;
constexpr uint32_t kMaxSlowSeconds = 3600;

Result<void> check_message(std::string_view message) {
  if (is_blank(message)) return invalid("message is empty");
  if (message.size() <= kMaxCodePoints) return {};
  const size_t length = count_code_points(message).value();
  if (length <= kMaxCodePoints) return {};
  return too_large(
      fmt::format("message has {} characters, and the most is {}", length, kMaxCodePoints));
}

Task post_comment(Request& request) {
  const std::string& video = request.path("video");
  Post post;
  post.set_message(std::move(*request.body<NewComment>().mutable_message()));
  co_await check_message(post.message());
  post.set_user_id(request.user().user);
  post.set_name(request.user().name);
  post.set_by_moderator(request.user().has_role(kModerator, video));
  co_return created(co_await request.write<Video>(video, post, Mode::kWriteOrPend));
}

Task get_history(Request& request) {
  const auto cursor = co_await request.query_number("cursor");
  const auto since = co_await request.query_number("since");
  const auto page_size = co_await request.query_number("pageSize", 1, kMaxPageSize);
  const std::string_view sort = request.query("sort").value_or(since ? "asc" : "desc");
  if (sort != "asc" && sort != "desc") co_return invalid("sort must be asc or desc");
  if (since && sort != "asc")
    co_return invalid("since gives the oldest first, so sort must be asc");

  GetHistory history;
  // A cursor beside `since` is that listing's nextCursor.
  if (cursor || since) history.set_cursor(std::max(cursor.value_or(0), since.value_or(0)));
  history.set_page_size(page_size.value_or(kDefaultPageSize));
  history.set_oldest_first(sort == "asc");
  co_return ok(co_await request.read<Video>(request.path("video"), history, Mode::kReadOrStale));
}

Task delete_comment(Request& request) {
  const std::string& video = request.path("video");
  Delete command;
  command.set_id(parse_count(request.path("id")).value());
  command.set_user_id(request.user().user);
  command.set_by_moderator(request.user().has_role(kModerator, video));
  co_await request.write<Video>(video, command);
  co_return no_content();
}

Task get_rules(Request& request) {
  co_return ok(co_await request.read<Video>(request.path("video"), GetRules{}, Mode::kReadOrStale));
}

Task put_rules(Request& request) {
  const auto& change = request.body<ChangeRules>();
  if (!change.has_slow_seconds() && !change.has_closed()) {
    co_return invalid("the body must have slowSeconds, closed or both");
  }
  if (change.slow_seconds() > kMaxSlowSeconds) {
    co_return invalid(fmt::format("slowSeconds must be from 0 to {}", kMaxSlowSeconds));
  }
  co_return ok(co_await request.write<Video>(request.path("video"), change));
}

Task put_mute(Request& request) {
  const auto& body = request.body<NewMute>();
  if (body.has_seconds() && body.seconds() == 0) co_return invalid("seconds must be at least 1");
  MuteUser mute;
  mute.set_user_id(request.path("user"));
  if (body.has_seconds()) mute.set_seconds(body.seconds());
  co_return ok(co_await request.write<Video>(request.path("video"), mute));
}

Task delete_mute(Request& request) {
  UnmuteUser unmute;
  unmute.set_user_id(request.path("user"));
  co_await request.write<Video>(request.path("video"), unmute);
  co_return no_content();
}

Task list_mutes(Request& request) {
  ListMutes list;
  list.set_cursor(std::string{request.query("cursor").value_or("")});
  co_return ok(co_await request.read<Video>(request.path("video"), list));
}

}  // namespace

void declare_routes(Api& api, const Access& reader) {
  const Access moderator = Access::role(kModerator, "video");
  api.route("POST /comments/{video}", Access::user(), post_comment)
      .about("Post a comment")
      .body<NewComment>()
      .answers<Comment>(201)
      .may_pend()
      .refuses(403, "muted")
      .refuses(409, "comments_closed")
      .refuses(429, "slow_mode");
  api.route("GET /comments/{video}", reader, get_history)
      .about("A page of a video's comments")
      .command("comments list")
      .query("cursor", Shape::whole(), "The nextCursor of the page before")
      .query("since", Shape::whole(), "Only those after this id, oldest first")
      .query("pageSize", Shape::whole(1, kMaxPageSize), "10 by default")
      .query("sort", Shape::one_of({"desc", "asc"}), "Newest first by default")
      .answers<CommentPage>();
  api.route("DELETE /comments/{video}/{id:number}", Access::owner(), delete_comment)
      .about("Delete a comment, as its author or a moderator")
      .command("comments delete")
      .answers_nothing();
  api.route("GET /comments/{video}/settings", reader, get_rules)
      .about("A video's slow mode, and whether it is closed")
      .command("comments settings")
      .answers<Rules>();
  api.route("PUT /comments/{video}/settings", moderator, put_rules)
      .about("Slow a video's comments down, or close them")
      .command("comments set")
      .body<ChangeRules>()
      .answers<Rules>();
  api.route("GET /comments/{video}/mutes", moderator, list_mutes)
      .about("Who is muted in a video")
      .command("comments mutes")
      .query("cursor", Shape::text(), "The nextCursor of the page before")
      .answers<MutePage>();
  api.route("PUT /comments/{video}/mutes/{user:text}", moderator, put_mute)
      .about("Mute a user in a video, for some seconds or for good")
      .command("comments mute")
      .body<NewMute>()
      .answers<Mute>();
  api.route("DELETE /comments/{video}/mutes/{user:text}", moderator, delete_mute)
      .about("Let a muted user post again")
      .command("comments unmute")
      .answers_nothing();

  api.topic<Video>(kCommentStream, Topic::Delivery::kEveryEvent, reader)
      .about("A video's comments and deletions")
      .event<Comment>("comment")
      .event<Deletion>("deleted")
      .counted();
  api.topic<Video>(kRulesStream, Topic::Delivery::kCurrentValue, reader)
      .about("A video's slow mode, and whether it is closed")
      .event<Rules>("settings");
  api.viewers_topic<Video>(reader);
}

}  // namespace odeon::live
