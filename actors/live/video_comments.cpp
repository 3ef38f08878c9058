// A video's comments: posting, deleting, reading and forgetting them.

#include <fmt/core.h>

#include <deque>

#include "actors/live/video.h"

namespace odeon::live {
namespace {

constexpr char kComments = 'c';  // By seq: Comment.
constexpr char kTraces = 't';    // By seq: Trace.

constexpr size_t kMaxReplayBytes = 256 * kKiB;
constexpr std::string_view kRetentionTimer = "retention";
constexpr uint64_t kMaxRemovalsPerTurn = 2000;
// Comments that expire close together are removed together.
constexpr Duration kRemovalPeriod{1000};

Event event_of(const Comment& comment) {
  return make_event(kCommentStream, comment.id(), "comment", comment);
}

Event event_of(const Trace& trace) {
  if (trace.deletes() == 0) return event_of(trace.comment());
  Deletion deletion;
  deletion.set_id(trace.deletes());
  return make_event(kCommentStream, trace.comment().id(), "deleted", deletion);
}

// Deleted or not.
std::optional<Comment> find_comment(Turn& turn, uint64_t id) {
  if (auto comment = turn.get<Comment>(row(kComments, id))) return comment;
  const auto trace = turn.get<Trace>(row(kTraces, id));
  if (!trace || trace->deletes() != 0) return std::nullopt;
  return trace->comment();
}

// Visits the events from `first` to `last` in order, until `visit(event, time)` returns false.
template <typename Visit>
void scan_events(Turn& turn, uint64_t first, uint64_t last, Visit visit) {
  const auto between = [&](char table) {
    return Rows::in(table).from(row(table, first)).before(row(table, last + 1));
  };
  std::deque<Trace> traces;
  turn.scan<Trace>(between(kTraces), [&](Trace trace) {
    traces.push_back(std::move(trace));
    return true;
  });

  bool more = true;
  const auto visit_traces_before = [&](uint64_t seq) {
    for (; more && !traces.empty() && traces.front().comment().id() < seq; traces.pop_front()) {
      more = visit(event_of(traces.front()), from_millis(traces.front().comment().created_at()));
    }
  };
  turn.scan<Comment>(between(kComments), [&](const Comment& comment) {
    visit_traces_before(comment.id());
    more = more && visit(event_of(comment), from_millis(comment.created_at()));
    return more;
  });
  visit_traces_before(last + 1);
}

}  // namespace

Result<Comment> Video::on(Turn& turn, const Post& post) {
  if (!post.by_moderator()) {
    if (auto admitted = admit(turn, post.user_id()); !admitted) return Refused{admitted.error()};
  }
  Comment comment;
  comment.set_id(take_seq(turn));
  comment.set_video_id(std::string{turn.id()});
  comment.set_user_id(post.user_id());
  comment.set_name(post.name());
  comment.set_message(post.message());
  comment.set_created_at(to_millis(turn.received_at()));
  turn.put(row(kComments, comment.id()), comment);
  turn.publish(event_of(comment));

  GetPosted again;
  again.set_id(comment.id());
  turn.answer_retries_with(again);
  return comment;
}

Result<Comment> Video::on(Turn& turn, const GetPosted& request) {
  if (auto comment = find_comment(turn, request.id())) return *comment;
  Comment removed;  // By retention.
  removed.set_id(request.id());
  removed.set_video_id(std::string{turn.id()});
  removed.set_deleted(true);
  return removed;
}

Result<Nothing> Video::on(Turn& turn, const Delete& request) {
  const auto comment = find_comment(turn, request.id());
  if (!comment) return not_found(fmt::format("this video has no comment {}", request.id()));
  if (comment->user_id() != request.user_id() && !request.by_moderator()) {
    return forbidden("only its author or a moderator may delete a comment");
  }
  if (comment->deleted()) return Nothing{};

  Trace remains;
  *remains.mutable_comment() = *comment;
  remains.mutable_comment()->clear_message();
  remains.mutable_comment()->set_deleted(true);
  turn.erase(row(kComments, request.id()));
  turn.put(row(kTraces, request.id()), remains);

  Trace deletion;
  deletion.set_deletes(request.id());
  deletion.mutable_comment()->set_id(take_seq(turn));
  deletion.mutable_comment()->set_created_at(to_millis(turn.now()));
  turn.put(row(kTraces, deletion.comment().id()), deletion);
  turn.publish(event_of(deletion));
  return Nothing{};
}

Result<CommentPage> Video::on(Turn& turn, const GetHistory& request) {
  Rows rows = Rows::in(kComments).after(row(kComments, state_.removed_through()));
  if (request.has_cursor()) {
    const std::string cursor = row(kComments, request.cursor());
    rows = request.oldest_first() ? std::move(rows).after(cursor) : std::move(rows).before(cursor);
  }
  CommentPage page;
  turn.scan<Comment>(std::move(rows).descending(!request.oldest_first()), [&](Comment comment) {
    if (static_cast<uint32_t>(page.items_size()) == request.page_size()) {
      page.set_next_cursor(page.items().rbegin()->id());
      return false;
    }
    *page.add_items() = std::move(comment);
    return true;
  });
  return page;
}

Result<StreamPage> Video::on(Turn& turn, const ReadStream& request) {
  if (request.stream() == kRulesStream) return current_value(rules_event());
  StreamPage page;
  page.set_first(state_.removed_through() + 1);
  page.set_last(state_.last_seq());
  const uint64_t after = std::max(request.after(), state_.removed_through());
  if (after >= state_.last_seq() || request.limit() == 0) return page;

  size_t bytes = 0;
  scan_events(turn, after + 1, after + request.limit(), [&](Event event, Time /*time*/) {
    bytes += event.data().size();
    *page.add_events() = std::move(event);
    return bytes < kMaxReplayBytes;
  });
  return page;
}

// The timer is set whenever there is a retention and an event is kept.
uint64_t Video::take_seq(Turn& turn) {
  if (retention_ && state_.removed_through() == state_.last_seq()) {
    turn.set_timer(kRetentionTimer, turn.now() + *retention_, ApplyRetention{});
  }
  state_.set_last_seq(state_.last_seq() + 1);
  return state_.last_seq();
}

void Video::on(Turn& turn, const ApplyRetention& /*notice*/) {
  if (!retention_) return turn.cancel_timer(kRetentionTimer);

  const uint64_t first = state_.removed_through() + 1;
  Time next = turn.now();  // At once, if all that this turn looks at has expired.
  scan_events(turn, first, first + kMaxRemovalsPerTurn, [&](const Event& event, Time time) {
    if (time + *retention_ > turn.now()) {
      next = std::max(time + *retention_, turn.now() + kRemovalPeriod);
      return false;
    }
    state_.set_removed_through(event.seq());
    return true;
  });
  for (uint64_t seq = first; seq <= state_.removed_through(); ++seq) {
    const std::string trace = row(kTraces, seq);
    turn.erase(turn.get<Trace>(trace) ? trace : row(kComments, seq));
  }
  if (state_.removed_through() < state_.last_seq()) {
    turn.set_timer(kRetentionTimer, next, ApplyRetention{});
  }
}

}  // namespace odeon::live
