// Videos on the real runtime, with its threads and RocksDB, over a disk that fails under load.

#include <condition_variable>

#include "actors/live/video.h"
#include "runtime/runtime.h"
#include "runtime/standalone.h"
#include "storage/rocks_store.h"
#include "tests/support/seeds.h"
#include "tests/support/temporary_folder.h"
#include "tests/unit/live/faulty_disk.h"

namespace odeon::live {
namespace {

using test::FaultyDisk;
using test::Random;
using Fault = FaultyDisk::Fault;

constexpr std::array kVideos{"a", "b", "c", "d"};
constexpr size_t kCallsInFlight = 64;

// A running node, and a port that watches every video.
class Server {
 public:
  Server(const std::filesystem::path& path, const FaultyDisk& disk)
      : store_{storage::open_rocks_store(path, {.env = disk.env()})} {
    kinds_.add<Video>(std::optional<Duration>{});
    runtime_.start([](const auto& world) { return std::make_unique<runtime::Standalone>(world); });
    Requests requests{port_};
    for (const char* video : kVideos) requests.watches.push_back({{Video::kKind, video}});
    runtime_.send(std::move(requests));
  }

  void send(Call call) {
    call.caller.port = port_;
    runtime_.send({.port = port_, .calls = {std::move(call)}});
  }

  Delivery receive() {
    std::unique_lock lock{mutex_};
    ensure(arrived_.wait_for(lock, std::chrono::minutes{1}, [this] { return !inbox_.empty(); }),
           "the node has stopped answering");
    Delivery delivery = std::move(inbox_.front());
    inbox_.pop_front();
    return delivery;
  }

  // With no other call in flight.
  Answer history(const char* video) {
    GetHistory all;
    all.set_page_size(UINT32_MAX);
    send(Call::to({Video::kKind, video}, all, Mode::kReadOrStale));
    return receive().answers.at(0).second;
  }

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<Delivery> inbox_;
  Kinds kinds_;
  std::unique_ptr<storage::Store> store_;
  runtime::Runtime runtime_{kinds_, *store_, {.threads = 2}};
  Port port_ = runtime_.open_port([this](Delivery delivery) {
    const std::lock_guard lock{mutex_};
    inbox_.push_back(std::move(delivery));
    arrived_.notify_one();
  });
};

// Posts numbered comments, and remembers all that the server has said of each.
class Ledger {
 public:
  // Retries what was left unknown, and posts up to `fresh` more, until the disk fails.
  void post(Server& server, size_t fresh) {
    std::set<uint64_t> retries = std::exchange(unknown_, {});
    bool failed = false;
    for (size_t in_flight = 0;;) {
      for (; !retries.empty(); ++in_flight) send(server, retries.extract(retries.begin()).value());
      for (; !failed && fresh > 0 && in_flight < kCallsInFlight; ++in_flight, --fresh) {
        send(server, ++posts_);
      }
      if (in_flight == 0) return;
      const Delivery delivery = server.receive();
      in_flight -= delivery.answers.size();
      for (const auto& [number, answer] : delivery.answers) {
        failed |= !answer.body;
        take(number, answer);
      }
      for (const auto& publication : delivery.publications) {
        for (const Event& event : publication->events) take(event);
      }
    }
  }

  // The first way in which the server's history breaks its word.
  std::string audit(Server& server) const {
    std::set<std::string> stored;
    std::set<uint64_t> numbers;
    for (const char* video : kVideos) {
      const auto page = decode<CommentPage>(server.history(video).body.value());
      for (const Comment& comment : page.items()) {
        const uint64_t number = std::stoull(comment.message());
        if (!numbers.insert(number).second) return "doubled " + describe(comment);
        if (refused_.contains(number)) return "kept the refused " + describe(comment);
        stored.insert(describe(comment));
      }
    }
    for (const std::string& comment : promised_) {
      if (!stored.contains(comment)) return "lost " + comment;
    }
    return "";
  }

  size_t promised() const { return promised_.size(); }
  size_t unknown() const { return unknown_.size(); }
  size_t refused() const { return refused_.size(); }
  size_t posts() const { return posts_; }

 private:
  static std::string describe(const Comment& comment) {
    return comment.video_id() + "/" + std::to_string(comment.id()) + ": " + comment.message();
  }

  static void send(Server& server, uint64_t number) {
    Post post;
    post.set_message(std::to_string(number));
    Call call = Call::to({Video::kKind, kVideos.at(number % kVideos.size())}, post, Mode::kWrite);
    call.caller.id = number;
    call.retry_key = post.message();
    server.send(std::move(call));
  }

  void take(uint64_t number, const Answer& answer) {
    if (answer.body) {
      promised_.insert(describe(decode<Comment>(*answer.body)));
    } else if (answer.body.error().status() == OUTCOME_UNKNOWN || ever_unknown_.contains(number)) {
      unknown_.insert(number);
      ever_unknown_.insert(number);
    } else {
      EXPECT_EQ(answer.body.error().code(), "storage_failed");
      refused_.insert(number);
    }
  }

  void take(const Event& event) {
    const auto comment = decode<Comment>(event.data());
    EXPECT_TRUE(delivered_.insert(comment.message()).second) << "twice: " << describe(comment);
    promised_.insert(describe(comment));
  }

  uint64_t posts_ = 0;
  std::set<std::string> promised_;  // Acknowledged or delivered.
  std::set<std::string> delivered_;
  std::set<uint64_t> refused_;
  std::set<uint64_t> unknown_;
  std::set<uint64_t> ever_unknown_;  // The refusal of a retry says nothing of the first try.
};

// A fault comes long before this many. The bound only keeps a broken test from running for ever.
constexpr size_t kLoad = 20'000;

void expect_retries_to_settle_everything(Ledger& ledger, Server& server) {
  ledger.post(server, /*fresh=*/10);
  EXPECT_EQ(ledger.audit(server), "");
  EXPECT_EQ(ledger.unknown(), 0);
  EXPECT_EQ(ledger.promised() + ledger.refused(), ledger.posts());
}

TEST(PowerCut, LosesAndDoublesNoCommentThatWasAcknowledgedOrDelivered) {
  test::for_seeds(4, [](Random& random) {
    const test::TemporaryFolder folder;
    FaultyDisk disk;
    Ledger ledger;
    for (int cut = 0; cut < 4; ++cut) {
      {
        Server server{folder.path(), disk};
        ASSERT_EQ(ledger.audit(server), "");
        disk.fail_after(random.below(60), Fault::kPowerCut);
        ledger.post(server, kLoad);
        ASSERT_GT(ledger.unknown(), 0);
      }
      disk.lose_unsynced(
          [&](size_t bytes) { return random.one_in(3) ? bytes : random.below(bytes); });
    }
    Server server{folder.path(), disk};
    ASSERT_EQ(ledger.audit(server), "");
    expect_retries_to_settle_everything(ledger, server);
  });
}

TEST(PowerCut, TheCheckFailsOnADiskThatIgnoresFsync) {
  const test::TemporaryFolder folder;
  FaultyDisk disk;
  Ledger ledger;
  {
    Server server{folder.path(), disk};
    disk.ignore_fsync();
    disk.fail_after(20, Fault::kPowerCut);
    ledger.post(server, kLoad);
  }
  disk.lose_unsynced([](size_t /*bytes*/) { return 0; });
  Server server{folder.path(), disk};
  EXPECT_EQ(ledger.audit(server).substr(0, 4), "lost");
}

TEST(DiskError, OneFailedWriteOrFsyncStopsWritesButNotReadsAndLosesNothing) {
  for (const Fault fault : {Fault::kOneWrite, Fault::kOneFsync}) {
    const test::TemporaryFolder folder;
    FaultyDisk disk;
    Ledger ledger;
    {
      Server server{folder.path(), disk};
      disk.fail_after(20, fault);
      ledger.post(server, kLoad);
      EXPECT_GT(ledger.unknown(), 0);
      const size_t promised = ledger.promised();
      ledger.post(server, /*fresh=*/10);
      EXPECT_EQ(ledger.promised(), promised);
      EXPECT_TRUE(server.history("a").stale);
      EXPECT_EQ(ledger.audit(server), "");
    }
    Server server{folder.path(), disk};
    expect_retries_to_settle_everything(ledger, server);
  }
}

}  // namespace
}  // namespace odeon::live
