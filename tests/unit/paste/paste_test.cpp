#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "actors/paste/link.h"
#include "actors/paste/routes.h"
#include "actors/paste/upload.h"
#include "tests/unit/paste/bin.h"

namespace odeon::paste {
namespace {

constexpr std::string_view kLink = "abcDE12";

// A short text is stored in the state, and a long one in a row.
class PasteOfSize : public testing::TestWithParam<size_t> {
 protected:
  const std::string text_ = std::string(GetParam(), 'x');
};

INSTANTIATE_TEST_SUITE_P(Sizes, PasteOfSize, testing::Values(1, 4096, 4097));

TEST_P(PasteOfSize, IsNeverOverwritten) {
  Bin bin;
  EXPECT_FALSE(bin.call<Paste>(kLink, draft(text_))->is_link_taken());
  EXPECT_TRUE(bin.call<Paste>(kLink, draft("other"))->is_link_taken());
  bin.restart();
  EXPECT_EQ(bin.text_of(kLink), text_);
  EXPECT_EQ(bin.usage().bytes(), text_.size());
}

TEST_P(PasteOfSize, ExpiresAcrossARestartAndLeavesNothingThoughNoOneAsks) {
  Bin bin;
  ASSERT_TRUE(bin.call<Paste>(kLink, draft(text_, 10min)));
  bin.advance(10min - 1ms);
  EXPECT_EQ(bin.text_of(kLink), text_);
  bin.restart();
  bin.advance(1ms);
  bin.advance(1min);
  EXPECT_EQ(bin.stored_keys(), 0);
}

TEST_P(PasteOfSize, BurnsForExactlyOneOfAHundredReaders) {
  Bin bin;
  Create create = draft(text_);
  create.set_burns(true);
  ASSERT_TRUE(bin.call<Paste>(kLink, create));
  EXPECT_EQ(bin.text_of(kLink), "");

  std::vector<uint64_t> readers(100);
  for (uint64_t& reader : readers) reader = bin.start<Paste>(kLink, Burn{});
  bin.run_turns();
  for (const uint64_t reader : readers) ASSERT_FALSE(bin.answer(reader)) << "before the fsync";
  bin.settle();
  std::string given;
  for (const uint64_t reader : readers) given += decode<Contents>(*bin.answer(reader)->body).text();
  EXPECT_EQ(given, text_);
  bin.advance(1min);
  EXPECT_EQ(bin.stored_keys(), 0);
}

TEST_P(PasteOfSize, IsDeletedOnlyByItsToken) {
  Bin bin;
  ASSERT_TRUE(bin.call<Paste>(kLink, draft(text_, 1h)));
  for (const char* wrong : {"", "the toke", "the tokeN"}) {
    EXPECT_FALSE(bin.remove(kLink, wrong).was_allowed());
  }
  EXPECT_EQ(bin.text_of(kLink), text_);
  EXPECT_TRUE(bin.remove(kLink).was_allowed());
  EXPECT_FALSE(bin.remove(kLink).was_found());
  bin.advance(1min);
  EXPECT_EQ(bin.stored_keys(), 0);
}

TEST(Paste, IsGoneAtItsMomentBeforeItsTimerHasRun) {
  Bin bin;
  ASSERT_TRUE(bin.call<Paste>(kLink, draft("text", 10s)));
  bin.clock().advance(10s);
  const uint64_t read = bin.start<Paste>(kLink, Read{}, {}, Mode::kRead);
  bin.run_turns();
  EXPECT_EQ(decode<Contents>(*bin.answer(read).value().body).bytes(), 0);
}

TEST(Paste, RetryOfItsCreationDoesNotBringItBack) {
  Bin bin;
  ASSERT_TRUE(bin.call<Paste>(kLink, draft("secret"), "key"));
  bin.remove(kLink);
  EXPECT_FALSE(bin.call<Paste>(kLink, draft("secret"), "key")->is_link_taken());
  EXPECT_EQ(bin.text_of(kLink), "");
  for (const auto& [key, value] : bin.machine().store().all()) {
    EXPECT_THAT(value, testing::Not(testing::HasSubstr("secret")));
  }
}

TEST(Paste, GreatestAgeReachesThoseThatSleepAndCanBeLifted) {
  Bin bin;
  ASSERT_TRUE(bin.call<Paste>("older00", draft("older")));
  bin.advance(2h);
  ASSERT_TRUE(bin.call<Paste>("newer00", draft("newer", 24h)));
  bin.restart(0, kinds_with(3h));
  bin.advance(0s);
  bin.advance(1h);
  EXPECT_EQ(bin.usage().pastes(), 1);

  bin.restart(0, kinds_with());
  bin.advance(0s);
  bin.advance(22h);
  EXPECT_EQ(bin.text_of("newer00"), "newer");
  bin.advance(1h);
  EXPECT_EQ(bin.usage().pastes(), 0);
}

// Runs the route POST /p against the harness.
class Uploader : private Switchboard {
 public:
  explicit Uploader(Bin& bin) : bin_{bin} { declare_creating(api_, desk_); }

  // With a key, the links that a request draws are known beforehand.
  std::unique_ptr<Request> request() {
    return std::make_unique<Request>(
        Request::Parts{.route_name = "POST /p", .raw_body = "new", .retry_key = "k", .id_key = "s"},
        static_cast<Switchboard&>(*this), [this](Response response) { response_ = response; });
  }

  Response upload() {
    const auto route = std::find_if(api_.routes().begin(), api_.routes().end(),
                                    [](const Route& route) { return route.name == "POST /p"; });
    auto started = request();
    Request& handled = *started;
    route->handler(handled).start(std::move(started));
    while (done_) {
      bin_.settle();
      std::exchange(done_, {})(bin_.answer(call_).value());
    }
    return response_;
  }

 private:
  void call(Call call, std::function<void(Answer)> done) override {
    call_ = bin_.start(call, call.retry_key);
    done_ = std::move(done);
  }

  Bin& bin_;
  Desk desk_{Options{}};
  Api api_;
  uint64_t call_ = 0;
  std::function<void(Answer)> done_;
  Response response_;
};

TEST(Upload, DrawsAgainAfterCollisionsAndItsRetryFindsTheSameLink) {
  Bin bin;
  Uploader uploader{bin};
  const auto drawn = [&](int draw) {
    return link_text(draw_link(uploader.request()->new_id(draw)));
  };
  for (const int draw : {0, 1}) ASSERT_TRUE(bin.call<Paste>(drawn(draw), draft("old")));

  EXPECT_EQ(uploader.upload().body, "/p/" + drawn(2) + "\n");
  EXPECT_EQ(bin.text_of(drawn(0)), "old");
  EXPECT_EQ(bin.text_of(drawn(2)), "new");

  bin.remove(drawn(1));
  EXPECT_EQ(uploader.upload().body, "/p/" + drawn(2) + "\n");
  EXPECT_EQ(bin.usage().pastes(), 2);
}

RC_GTEST_PROP(Link, SortsAsItsTextAndComesBackFromIt, (uint64_t a, uint64_t b)) {
  const auto draw = [](uint64_t random) { return draw_link(row('-', random).substr(1)); };
  RC_ASSERT(parse_link(link_text(draw(a))).value() == draw(a));
  RC_ASSERT((link_text(draw(a)) < link_text(draw(b))) == (draw(a) < draw(b)));
}

RC_GTEST_PROP(Multipart, GivesTheFieldExactlyAndRefusesAnyBodyCutShort, ()) {
  const auto text = *rc::gen::container<std::string>(rc::gen::element('\r', '\n', '-', 'B'));
  const std::string body = "--B0\r\nName: value\r\n\r\n" + text + "\r\n--B0--";
  const std::string type = "Multipart/Form-Data; charset=utf-8; boundary=\"B0\"";
  RC_ASSERT(uploaded_text(type, body).value() == text);
  RC_ASSERT(!uploaded_text(type, body.substr(0, *rc::gen::inRange<size_t>(0, body.size()))));
}

}  // namespace
}  // namespace odeon::paste
