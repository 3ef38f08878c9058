#include "actors/bridge/frame_log.h"

#include "tests/support/seeds.h"

namespace odeon::bridge {
namespace {

using namespace std::string_literals;

TEST(Frames, AWebSocketLengthTakesTheShortestOfItsThreeForms) {
  EXPECT_EQ(text_frame_header(125), "\x81\x7d");
  EXPECT_EQ(text_frame_header(126), "\x81\x7e\0\x7e"s);
  EXPECT_EQ(text_frame_header(65'535), "\x81\x7e\xff\xff");
  EXPECT_EQ(text_frame_header(65'536), "\x81\x7f\0\0\0\0\0\1\0\0"s);
}

// Its socket takes any number of bytes at a time.
struct Subscriber {
  void send(const FrameLog& log, size_t room) {
    const size_t from_rest = std::min(room, rest.size());
    received += rest.substr(0, from_rest);
    rest.erase(0, from_rest);
    if (!rest.empty()) return;
    const std::string_view pending = log.from(next);
    if (pending.empty()) return;
    const std::string_view sent = pending.substr(0, room - from_rest);
    received += sent;
    const FrameLog::Cut cut = log.cut(pending.size() - sent.size());
    rest = cut.rest;
    next = cut.next;
  }

  uint64_t next = 0;
  std::string rest;
  std::string received;
};

TEST(FrameLog, SubscribersGetEveryByteOnceWhereverTheirSendsAreCut) {
  test::for_seeds(200, [](test::Random& random) {
    const Protocol protocol = random.one_in(2) ? Protocol::kSse : Protocol::kWebSocket;
    size_t total = 0;
    FrameLog log{protocol, total};
    uint64_t seq = 1 + random.below(1000);
    std::array<Subscriber, 2> subscribers{{{seq}, {seq}}};
    std::string expected;
    for (int step = 0; step < 200; ++step) {
      if (random.one_in(3)) {
        const std::string json = random.text(random.one_in(10) ? 300 : 10, "abcdef");
        append_event_frame(expected, protocol, seq, json);
        log.append(seq++, json);
      }
      subscribers.at(random.below(2)).send(log, random.below(60));
      if (random.one_in(4)) log.drop_before(std::min(subscribers[0].next, subscribers[1].next));
      ASSERT_EQ(total, log.from(0).size());
    }
    for (Subscriber& subscriber : subscribers) {
      subscriber.send(log, SIZE_MAX);
      EXPECT_EQ(subscriber.received, expected);
    }
    log.drop_before(seq);
    EXPECT_EQ(total, 0);
  });
}

TEST(FrameLog, RefusesAGapUnlessItIsEmptyAndGivesItsBytesBack) {
  size_t total = 0;
  {
    FrameLog log{Protocol::kSse, total};
    log.append(5, "{}");
    EXPECT_THROW(log.append(7, "{}"), std::logic_error);
    log.clear();
    log.append(7, "{}");
    EXPECT_EQ(log.from(1), "id: 7\ndata: {}\n\n");
  }
  EXPECT_EQ(total, 0);
}

}  // namespace
}  // namespace odeon::bridge
