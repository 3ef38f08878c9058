// The example of docs/entities.md.

#include <gtest/gtest.h>

#include <fstream>
#include <regex>

#include "tests/support/harness.h"
#include "tests/unit/guide/poll_routes.h"

namespace odeon::guide {
namespace {

using namespace std::chrono_literals;

TEST(Poll, TakesOneVoteFromEachUserAndClosesAcrossARestart) {
  Kinds kinds;
  kinds.add<Poll>();
  test::Harness harness{kinds};
  Open open;
  open.set_minutes(10);
  Vote vote;
  vote.set_user("voter");
  vote.set_yes(true);

  ASSERT_TRUE(harness.call<Poll>("lunch", open));
  EXPECT_EQ(harness.call<Poll>("lunch", vote)->yes(), 1);
  EXPECT_EQ(harness.call<Poll>("lunch", vote).error().code(), "already_voted");
  harness.restart();
  harness.advance(10min);
  EXPECT_EQ(harness.call<Poll>("lunch", vote).error().code(), "poll_closed");
  EXPECT_EQ(harness.events<Poll>("lunch").size(), 3);
}

struct HeldCall : Switchboard {
  void call(Call made, std::function<void(Answer)> on_answer) override {
    held = std::move(made);
    done = std::move(on_answer);
  }

  Call held;
  std::function<void(Answer)> done;
};

TEST(Poll, RouteVotesAsTheTokensUserAndAnswersWithARefusalsFacts) {
  Api api;
  declare_routes(api);
  Kinds kinds;
  kinds.add<Poll>();
  test::Harness harness{kinds};
  HeldCall switchboard;
  Response response;
  auto request = std::make_unique<Request>(
      Request::Parts{.path = {{"id", "lunch"}},
                     .body = std::make_unique<Vote>(),
                     .who = std::make_shared<Identity>(Identity{"voter"})},
      switchboard, [&](Response given) { response = std::move(given); });

  Task task = api.routes().front().handler(*request);
  std::move(task).start(std::move(request));  // NOLINT(performance-move-const-arg)
  EXPECT_EQ(decode<Vote>(switchboard.held.body).user(), "voter");
  const uint64_t call = harness.start(switchboard.held, {});
  harness.settle();
  switchboard.done(*harness.answer(call));

  EXPECT_EQ(response.body, R"({"title":"Conflict","status":409,"code":"poll_closed",)"
                           R"("detail":"the poll is closed","yes":0,"no":0,"open":false})");
}

std::string read(const std::string& name) {
  std::ifstream file{ODEON_SOURCE_DIR + name};
  return {std::istreambuf_iterator<char>{file}, {}};
}

TEST(Guide, QuotesOnlyCodeThatIsCompiled) {
  std::string sources;
  for (const char* name : {"poll.proto", "poll.h", "poll_routes.h", "poll_test.cpp"}) {
    sources += read(std::string{"/tests/unit/guide/"} + name);
  }
  const std::string guide = read("/docs/entities.md");
  const std::regex opening{"```(cpp|proto)\n"};
  int blocks = 0;
  for (std::sregex_iterator at{guide.begin(), guide.end(), opening}, end; at != end; ++at) {
    const std::string rest = at->suffix();
    const std::string block = rest.substr(0, rest.find("```"));
    EXPECT_NE(sources.find(block), std::string::npos) << block;
    ++blocks;
  }
  EXPECT_EQ(blocks, 4);
}

}  // namespace
}  // namespace odeon::guide
