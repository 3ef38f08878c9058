#include "actors/live/video.h"

#include "actors/live/live.h"
#include "tests/support/harness.h"
#include "tests/support/seeds.h"

namespace odeon::live {
namespace {

using namespace std::chrono_literals;
using test::Harness;
using test::Random;

Kinds kinds_with(std::string_view retention) {
  const auto service = make_service();
  config::Settings settings;
  service->bind(settings);
  settings.set("live.retention", retention);
  Kinds kinds;
  service->declare(kinds);
  return kinds;
}

Post post_by(const std::string& user, const std::string& message = "hello") {
  Post post;
  post.set_user_id(user);
  post.set_message(message);
  return post;
}

std::string describe(const Comment& comment) {
  return std::to_string(comment.id()) + " " + comment.user_id() + ": " +
         (comment.deleted() ? "(deleted)" : "") + comment.message();
}

std::string describe(const Event& event) {
  if (event.type() == "comment") return describe(decode<Comment>(event.data()));
  return std::to_string(event.seq()) + " deletes " +
         std::to_string(decode<Deletion>(event.data()).id());
}

// A video with a retention of a minute, beside the plain list that it must behave like.
class Model {
 public:
  explicit Model(Random& random) : random_{random} {}

  void step() {
    const size_t choice = random_.below(20);
    if (choice < 8) return post();
    if (choice < 13) return remove();
    if (choice < 15) return check_history();
    if (choice < 17) return check_replay();
    if (choice < 19) return wait(std::chrono::seconds{random_.below(25)});
    harness_.restart();
  }

  void check_that_retention_leaves_no_row() {
    wait(1min);
    check_replay();
    EXPECT_EQ(harness_.machine().store().count(storage::Space::kEntity), 1);  // The snapshot.
    EXPECT_EQ(harness_.machine().store().count(storage::Space::kTimerDue), 0);
  }

 private:
  struct Entry {
    Time time;
    std::string user;
    std::string message;  // Empty once deleted.
    uint64_t deletes = 0;
  };

  std::string any_user() { return random_.one_in(2) ? "first" : "second"; }
  Entry& entry(uint64_t seq) { return log_.at(seq - 1); }

  std::string expected(uint64_t seq) {
    const auto& [time, user, message, deletes] = entry(seq);
    if (deletes != 0) return std::to_string(seq) + " deletes " + std::to_string(deletes);
    return std::to_string(seq) + " " + user + ": " + (message.empty() ? "(deleted)" : message);
  }

  void expect_event(Entry added) {
    log_.push_back(std::move(added));
    const std::vector<Event>& events = harness_.events<Video>("v");
    ASSERT_EQ(events.size(), log_.size());
    EXPECT_EQ(events.back().seq(), log_.size());
    EXPECT_EQ(describe(events.back()), expected(log_.size()));
  }

  void post() {
    const Post post = post_by(any_user(), "m" + random_.text(5, "abc"));
    const Comment comment = harness_.call<Video>("v", post).value();
    expect_event({harness_.now(), post.user_id(), post.message()});
    EXPECT_EQ(describe(comment), expected(log_.size()));
  }

  void remove() {
    Delete request;
    const uint64_t id = log_.size() + 1 - random_.below(std::min<size_t>(log_.size() + 2, 12));
    request.set_id(id);
    request.set_user_id(any_user());
    request.set_by_moderator(random_.one_in(4));
    const auto result = harness_.call<Video>("v", request);
    const std::string code = result ? "done" : result.error().code();
    if (id <= removed_ || id > log_.size() || entry(id).deletes != 0) {
      EXPECT_EQ(code, "not_found");
    } else if (entry(id).user != request.user_id() && !request.by_moderator()) {
      EXPECT_EQ(code, "forbidden");
    } else {
      EXPECT_EQ(code, "done");
      if (std::exchange(entry(id).message, {}).empty()) return;
      expect_event({.time = harness_.now(), .deletes = id});
    }
  }

  void wait(Duration time) {
    harness_.advance(time);
    while (removed_ < log_.size() && log_[removed_].time + 1min <= harness_.now()) ++removed_;
  }

  void check_history() {
    GetHistory request;
    request.set_oldest_first(random_.one_in(2));
    request.set_page_size(1 + random_.below(5));
    if (random_.one_in(2)) request.set_cursor(random_.below(log_.size() + 3));
    std::vector<std::string> wanted;
    for (uint64_t seq = removed_ + 1; seq <= log_.size(); ++seq) {
      const bool beyond = request.oldest_first() ? seq > request.cursor() : seq < request.cursor();
      if (entry(seq).message.empty() || (request.has_cursor() && !beyond)) continue;
      wanted.insert(request.oldest_first() ? wanted.end() : wanted.begin(), expected(seq));
    }

    std::vector<std::string> seen;
    for (bool more = true; more;) {
      const CommentPage page = harness_.call<Video>("v", request).value();
      ASSERT_EQ(page.items_size(),
                std::min<size_t>(request.page_size(), wanted.size() - seen.size()));
      for (const Comment& comment : page.items()) seen.push_back(describe(comment));
      more = page.has_next_cursor();
      ASSERT_EQ(more, seen.size() < wanted.size());
      request.set_cursor(page.next_cursor());
    }
    EXPECT_EQ(seen, wanted);
  }

  void check_replay() {
    ReadStream request;
    request.set_stream(std::string{kCommentStream});
    request.set_after(random_.below(log_.size() + 2));
    request.set_limit(random_.below(20));
    const StreamPage page = harness_.call<Video>("v", request).value();
    EXPECT_EQ(page.first(), removed_ + 1);
    EXPECT_EQ(page.last(), log_.size());
    uint64_t seq = std::max(request.after(), removed_);
    const uint64_t left = seq < log_.size() ? log_.size() - seq : 0;
    ASSERT_EQ(page.events_size(), std::min<uint64_t>(request.limit(), left));
    for (const Event& event : page.events()) EXPECT_EQ(describe(event), expected(++seq));
  }

  Random& random_;
  Harness harness_{kinds_with("1m")};
  std::vector<Entry> log_;
  uint64_t removed_ = 0;
};

TEST(Video, BehavesLikeAListOfEvents) {
  test::for_seeds(40, [](Random& random) {
    Model model{random};
    for (int step = 0; step < 200 && !HasFailure(); ++step) model.step();
    model.check_that_retention_leaves_no_row();
  });
}

size_t rows(Harness& harness) {
  return harness.machine().store().count(storage::Space::kEntity) - 1;  // Less the snapshot.
}

TEST(Video, ANewRetentionEmptiesASleepingVideoOfMoreThanOneTurnsWorth) {
  Harness harness{kinds_with("forever")};
  for (int post = 0; post < 4500; ++post) harness.start<Video>("v", post_by("user"));
  harness.settle();
  harness.advance(2h);
  ASSERT_EQ(rows(harness), 4500);
  harness.restart(0, kinds_with("1h"));
  harness.settle();
  EXPECT_EQ(rows(harness), 0);
  EXPECT_EQ(harness.call<Video>("v", post_by("user"))->id(), 4501);
}

TEST(Video, ALongerRetentionSparesWhatTheOldOneWouldHaveRemoved) {
  for (const char* longer : {"3h", "forever"}) {
    Harness harness{kinds_with("1h")};
    ASSERT_TRUE(harness.call<Video>("v", post_by("user")));
    harness.clock().advance(2h);
    harness.restart(0, kinds_with(longer));
    harness.settle();
    GetHistory history;
    history.set_page_size(10);
    EXPECT_EQ(harness.call<Video>("v", history)->items_size(), 1) << longer;
  }
}

TEST(Video, ADeletedCommentsTextIsNeitherStoredNorGivenToARetry) {
  Harness harness{kinds_with("1h")};
  const Post post = post_by("user", "regrettable");
  Delete request;
  request.set_id(harness.call<Video>("v", post, "key")->id());
  request.set_user_id("user");
  ASSERT_TRUE(harness.call<Video>("v", request));
  EXPECT_EQ(describe(*harness.call<Video>("v", post, "key")), "1 user: (deleted)");
  for (const auto& [key, value] : harness.machine().store().all()) {
    EXPECT_EQ(value.find("regrettable"), std::string::npos);
  }
  harness.advance(1h);
  EXPECT_EQ(describe(*harness.call<Video>("v", post, "key")), "1 : (deleted)");
}

TEST(Video, AReplayOfLongCommentsComesInBoundedPages) {
  Harness harness{kinds_with("forever")};
  const Post post = post_by("user", std::string(8000, 'x'));
  for (int count = 0; count < 100; ++count) harness.start<Video>("v", post);
  ReadStream request;
  request.set_limit(100);
  const StreamPage page = harness.call<Video>("v", request).value();
  EXPECT_EQ(page.last(), 100);
  EXPECT_GT(page.events_size(), 0);
  EXPECT_LT(page.ByteSizeLong(), 300 * kKiB);
}

TEST(Video, ATimedMuteEndsOnTimeAndLeavesNothingUnlessItWasMadeLasting) {
  Harness harness{kinds_with("forever")};
  MuteUser mute;
  mute.set_seconds(60);
  for (const char* user : {"timed", "lasting"}) {
    mute.set_user_id(user);
    ASSERT_TRUE(harness.call<Video>("v", mute));
  }
  mute.clear_seconds();
  ASSERT_TRUE(harness.call<Video>("v", mute));

  harness.advance(60s - 1ms);
  EXPECT_FALSE(harness.call<Video>("v", post_by("timed")));
  harness.advance(1ms);
  EXPECT_EQ(rows(harness), 1);
  EXPECT_TRUE(harness.call<Video>("v", post_by("timed")));
  EXPECT_FALSE(harness.call<Video>("v", post_by("lasting")));
}

}  // namespace
}  // namespace odeon::live
