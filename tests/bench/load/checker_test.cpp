// The benchmark's figures rest on its checker, so each kind of fault is planted here: for every
// framing, in reads of several sizes, for the first viewer of an event and for a later one.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "load/comment.h"
#include "load/failure.h"
#include "load/poster.h"
#include "load/viewer.h"
#include "load/websocket.h"

namespace odeon::load {
namespace {

using namespace std::chrono_literals;
using Events = std::vector<std::string>;

constexpr uint64_t kEventCount = 12;
constexpr size_t kReadSizes[] = {1, 100, 500, 100'000};

std::string text_frame(const std::string& text) {
  if (text.size() < 126) return std::string{'\x81', static_cast<char>(text.size())} + text;
  return std::string{'\x81', 126, static_cast<char>(text.size() >> 8),
                     static_cast<char>(text.size())} +
         text;
}

std::string sse_block(const std::string& event) {
  const uint64_t seq = std::stoull(event.substr(event.find(R"("seq":)") + 6));
  return fmt::format("id: {}\ndata: {}\n\n", seq, event);
}

std::string nats_delivery(const std::string& event) {
  return fmt::format("MSG v1 1 {}\r\n{}\r\n", event.size(), event);
}

struct Framing {
  std::string name;
  std::shared_ptr<Protocol> protocol;
  std::function<std::string(const std::string&)> frame;
  std::string keep_alive;
  std::string answer;

  friend void PrintTo(const Framing& framing, std::ostream* out) { *out << framing.name; }
};

Events posted_events() {
  Events events;
  for (uint64_t seq = 1; seq <= kEventCount; ++seq) events.push_back(event_text(0, seq));
  return events;
}

void replace(std::string& text, const std::string& from, const std::string& to) {
  text.replace(text.find(from), from.size(), to);
}

class Checker : public testing::TestWithParam<Framing> {
 protected:
  static std::string wire(const Events& events) {
    std::string bytes;
    for (const std::string& event : events) bytes += GetParam().frame(event);
    return bytes;
  }

  // Gives each stream to a viewer of its own, one after the other.
  Verdict watch(const std::vector<std::string>& streams, size_t read_size) {
    Transcript transcript(0, kEventCount);
    latencies_ = Latencies(schedule_.interval);
    output_.clear();
    try {
      for (const std::string& stream : streams) {
        Viewer viewer(*GetParam().protocol, schedule_, transcript, latencies_);
        std::string unread;
        for (size_t at = 0; at < stream.size(); at += read_size) {
          unread += stream.substr(at, read_size);
          unread.erase(0, viewer.consume(unread, schedule_.start + 100ms, output_));
        }
      }
    } catch (const Failure& failure) {
      return failure.verdict();
    }
    return Verdict::kPassed;
  }

  void expect_caught(const Events& faulty) {
    for (const size_t read_size : kReadSizes) {
      EXPECT_EQ(watch({wire(faulty)}, read_size), Verdict::kWrong);
      EXPECT_EQ(watch({wire(posted_events()), wire(faulty)}, read_size), Verdict::kWrong);
    }
  }

  Schedule schedule_{.interval = 1ms};
  Latencies latencies_{1ms};
  std::string output_;
  Events events_ = posted_events();
};

TEST_P(Checker, CountsEveryDeliveryFromWhenItWasDue) {
  for (const size_t read_size : kReadSizes) {
    EXPECT_EQ(watch({wire(events_), wire(events_)}, read_size), Verdict::kPassed);
    EXPECT_EQ(latencies_.count(), 2 * kEventCount);
    EXPECT_NEAR(latencies_.percentiles().p50.count(), 0.094, 20e-6);
    EXPECT_NEAR(latencies_.percentiles().max.count(), 0.100, 20e-6);
  }
}

TEST_P(Checker, AnswersAKeepAliveThatOnlyOneViewerGets) {
  std::string interrupted = wire(events_);
  interrupted.insert(wire({events_[0], events_[1]}).size(), GetParam().keep_alive);
  for (const size_t read_size : kReadSizes) {
    EXPECT_EQ(watch({wire(events_), interrupted}, read_size), Verdict::kPassed);
    EXPECT_EQ(latencies_.count(), 2 * kEventCount);
    EXPECT_EQ(output_, GetParam().answer);
  }
}

TEST_P(Checker, CatchesADroppedEvent) {
  events_.erase(events_.begin() + 5);
  expect_caught(events_);
}

TEST_P(Checker, CatchesARepeatedEvent) {
  events_.push_back(events_.back());
  expect_caught(events_);
}

TEST_P(Checker, CatchesReorderedEvents) {
  std::swap(events_[5], events_[6]);
  expect_caught(events_);
}

TEST_P(Checker, CatchesAnAlteredEvent) {
  replace(events_[5], "Comment", "Commend");
  expect_caught(events_);
}

TEST_P(Checker, CatchesAnotherVideosEvent) {
  events_[5] = event_text(1, 6);
  expect_caught(events_);
}

TEST_P(Checker, AcceptsAnyTimeThatAllViewersGet) {
  replace(events_[5], "44.123Z", "45.678Z");
  EXPECT_EQ(watch({wire(events_), wire(events_)}, 500), Verdict::kPassed);
  EXPECT_EQ(watch({wire(events_), wire(posted_events())}, 500), Verdict::kWrong);
}

INSTANTIATE_TEST_SUITE_P(
    Load, Checker,
    testing::Values(Framing{"WebSocket", odeon_websocket_protocol(""), text_frame, "\x89\x01!",
                            client_frame(Opcode::kPong, "!")},
                    Framing{"Batched", batched_bun_protocol(),
                            [](const std::string& event) { return text_frame(event + '\n'); },
                            "\x89\x01!", client_frame(Opcode::kPong, "!")},
                    Framing{"Sse", odeon_sse_protocol(""), sse_block, ": keep-alive\n\n", ""},
                    Framing{"Nats", nats_protocol(), nats_delivery, "PING\r\n",
                            client_frame(Opcode::kBinary, "PONG\r\n")}));

Verdict answer_two_posts(const std::vector<std::string>& replies) {
  const std::unique_ptr<Protocol> protocol = odeon_websocket_protocol("");
  const Schedule schedule;
  Ledger ledger;
  ledger.add(schedule.start);
  ledger.add(schedule.start);
  Poster poster(*protocol, schedule, ledger);
  std::string output;
  try {
    for (const std::string& reply : replies) {
      poster.consume(text_frame(reply), schedule.start, output);
    }
  } catch (const Failure& failure) {
    return failure.verdict();
  }
  return Verdict::kPassed;
}

std::string created(uint64_t number, uint64_t seq) {
  return fmt::format(R"({{"id":{},"status":201,"body":{}}})", number, comment_text(0, seq));
}

TEST(LoadPoster, TakesOnlyTheRightReplyOnceForEachPost) {
  EXPECT_EQ(answer_two_posts({created(1, 2), created(0, 1)}), Verdict::kPassed);
  EXPECT_EQ(answer_two_posts({created(0, 1), created(0, 1)}), Verdict::kWrong);
  EXPECT_EQ(answer_two_posts({created(0, 2)}), Verdict::kWrong);
  EXPECT_EQ(answer_two_posts({created(2, 3)}), Verdict::kWrong);
  EXPECT_EQ(answer_two_posts({R"({"id":0,"status":503,"body":{}})"}), Verdict::kMissing);
}

TEST(LoadPoster, TakesOnlyAStoredMessageAsJetStreamsReply) {
  const std::unique_ptr<Protocol> protocol = jetstream_protocol(1);
  const auto number_in = [&](const std::string& body) {
    const std::string bytes = fmt::format("MSG ack.0.41 1 {}\r\n{}\r\n", body.size(), body);
    return protocol->check_post_reply(protocol->parse(bytes).value_or(Message{}).text, Schedule{});
  };
  EXPECT_EQ(number_in(R"({"stream":"comments","seq":7})"), 41);
  EXPECT_THROW(number_in(R"({"error":{"code":503},"stream":"comments","seq":0})"), Failure);
}

TEST(LoadLatencies, RunsCountAsTheirSingleValues) {
  constexpr Seconds kStep = 47us;
  Latencies runs(kStep);
  std::vector<Seconds> values;
  for (uint64_t run = 0; run < 200; ++run) {
    const Seconds shortest = 613us * (run * 37 % 101);
    const uint64_t count = run * 53 % 400 + 1;
    runs.record(shortest, count);
    for (uint64_t i = 0; i < count; ++i) values.push_back(shortest + kStep * i);
  }
  std::ranges::sort(values);
  const Percentiles percentiles = runs.percentiles();
  EXPECT_EQ(runs.count(), values.size());
  EXPECT_NEAR(percentiles.p50.count(), values[(values.size() - 1) / 2].count(), 10e-6);
  EXPECT_NEAR(percentiles.p99.count(), values[(values.size() * 99 - 1) / 100].count(), 10e-6);
  EXPECT_NEAR(percentiles.max.count(), values.back().count(), 10e-6);
}

TEST(LoadFrameStripper, KeepsOnlyPayloadsWhereverReadsEnd) {
  const std::string long_text(300, 'x');
  const std::string frames = text_frame("ab") + text_frame(long_text) + text_frame("c");
  for (const size_t read_size : kReadSizes) {
    FrameStripper stripper;
    std::string payloads;
    for (size_t at = 0; at < frames.size(); at += read_size) {
      std::string read = frames.substr(at, read_size);
      payloads += read.substr(0, stripper.strip(read));
    }
    EXPECT_EQ(payloads, "ab" + long_text + "c");
  }
}

}  // namespace
}  // namespace odeon::load
