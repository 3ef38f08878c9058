// The comments of one video, and the rules that its moderators have set.
//
// Each comment and each deletion takes the next seq. Comments are rows of their own, so a page of
// history costs the same at any depth and after any number of deletions. All other events are
// traces, which only a replay reads.
#pragma once

#include "actors/live/live.pb.h"
#include "runtime/entity.h"

namespace odeon::live {

constexpr std::string_view kCommentStream = "comments";
constexpr std::string_view kRulesStream = "comment-settings";

class Video : public Entity<VideoState> {
 public:
  static constexpr std::string_view kKind = "video";
  using Commands = CommandList<Post, GetPosted, Delete, GetHistory, ReadStream, ApplyRetention,
                               GetRules, ChangeRules, MuteUser, UnmuteUser, ListMutes>;

  // With no retention, comments are kept forever.
  explicit Video(std::optional<Duration> retention) : retention_{retention} {}

  Result<Comment> on(Turn& turn, const Post& post);
  Result<Comment> on(Turn& turn, const GetPosted& request);
  Result<Nothing> on(Turn& turn, const Delete& request);
  Result<CommentPage> on(Turn& turn, const GetHistory& request);
  Result<StreamPage> on(Turn& turn, const ReadStream& request);
  void on(Turn& turn, const ApplyRetention& notice);

  Result<Rules> on(Turn& turn, const GetRules& request);
  Result<Rules> on(Turn& turn, const ChangeRules& change);
  Result<Mute> on(Turn& turn, const MuteUser& request);
  void on(Turn& turn, const UnmuteUser& request);
  Result<MutePage> on(Turn& turn, const ListMutes& request);

 private:
  // Whether the rules let this user post now. If so, it counts as their last post.
  Result<void> admit(Turn& turn, const std::string& user);
  Event rules_event() const;
  uint64_t take_seq(Turn& turn);

  std::optional<Duration> retention_;
};

}  // namespace odeon::live
