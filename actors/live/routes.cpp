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
  api.route("POST /comments/{video}", Access::user(), post_comment).body<NewComment>();
  api.route("GET /comments/{video}", reader, get_history);
  api.route("DELETE /comments/{video}/{id:number}", Access::user(), delete_comment);
  api.route("GET /comments/{video}/settings", reader, get_rules);
  api.route("PUT /comments/{video}/settings", moderator, put_rules).body<ChangeRules>();
  api.route("GET /comments/{video}/mutes", moderator, list_mutes);
  api.route("PUT /comments/{video}/mutes/{user:text}", moderator, put_mute).body<NewMute>();
  api.route("DELETE /comments/{video}/mutes/{user:text}", moderator, delete_mute);

  api.topic<Video>(kCommentStream, Topic::Delivery::kEveryEvent, reader)
      .event<Comment>("comment")
      .event<Deletion>("deleted")
      .counted();
  api.topic<Video>(kRulesStream, Topic::Delivery::kCurrentValue, reader).event<Rules>("settings");
  api.viewers_topic<Video>(reader);
}

}  // namespace odeon::live
