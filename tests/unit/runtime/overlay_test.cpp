#include "runtime/overlay.h"

#include <deque>

#include "tests/support/memory_store.h"
#include "tests/support/seeds.h"

namespace odeon::test {
namespace {

using storage::Order;

// An overlay, the store that trails it, and a map that says what the two must show together.
class Model {
 public:
  explicit Model(Random& random) : random_{random} { overlay_.begin({}, {}); }

  void take_turn() {
    const size_t written = overlay_.written().size();
    const auto before = map_;
    for (size_t steps = random_.below(6); steps > 0; --steps) step();
    if (!random_.one_in(4)) return;
    overlay_.roll_back(written);
    map_ = before;
  }

  void end_job() {
    if (!overlay_.written().empty()) {
      unapplied_.push_back(overlay_.written());
      last_ = last_.next();
    }
    overlay_.begin(last_, applied_);
  }

  // The overlay hears of it only at the start of its next job.
  void apply_one() {
    if (unapplied_.empty()) return;
    store_.write({&unapplied_.front(), 1});
    unapplied_.pop_front();
    applied_ = applied_.next();
  }

  void check_that_all_is_forgotten_once_applied() {
    end_job();
    while (!unapplied_.empty()) apply_one();
    end_job();
    EXPECT_EQ(overlay_.memory_bytes(), 0);
    EXPECT_EQ(store_.all(), map_);
  }

 private:
  std::string key() { return random_.text(2, {"\0a\xff", 3}); }

  void step() {
    const std::string at = key();
    const size_t choice = random_.below(6);
    if (choice < 2) {
      overlay_.put(at, map_[at] = random_.text(3, "xyz"));
    } else if (choice == 2) {
      overlay_.erase(at);
      map_.erase(at);
    } else if (choice == 3) {
      EXPECT_EQ(overlay_.get(at), map_.contains(at) ? std::optional{map_[at]} : std::nullopt);
    } else {
      check_scan({at, key()}, choice == 4 ? Order::kAscending : Order::kDescending);
    }
  }

  void check_scan(const storage::Range& range, Order order) {
    const size_t most = 1 + random_.below(8);
    std::vector<std::pair<std::string, std::string>> expected;
    for (const auto& row : map_) {
      if (row.first >= range.begin && row.first < range.end) expected.emplace_back(row);
    }
    if (order == Order::kDescending) std::reverse(expected.begin(), expected.end());
    expected.resize(std::min(most, expected.size()));

    decltype(expected) seen;
    overlay_.scan(range, order, [&](std::string_view key, std::string_view value) {
      EXPECT_EQ(overlay_.get(key), value);
      seen.emplace_back(key, value);
      return seen.size() < most;
    });
    EXPECT_EQ(seen, expected);
  }

  Random& random_;
  MemoryStore store_;
  runtime::Overlay overlay_{store_};
  MemoryStore::Map map_;
  std::deque<storage::Writes> unapplied_;
  Index last_;
  Index applied_;
};

TEST(Overlay, ReadsLikeAMapWhateverIsAppliedOrRolledBack) {
  for_seeds(200, [](Random& random) {
    Model model{random};
    for (int turn = 0; turn < 100; ++turn) {
      model.take_turn();
      if (random.one_in(2)) model.end_job();
      if (random.one_in(3)) model.apply_one();
    }
    model.check_that_all_is_forgotten_once_applied();
  });
}

TEST(Overlay, RefusesAWriteDuringAScanButNotAfterIt) {
  const MemoryStore store;
  runtime::Overlay overlay{store};
  overlay.begin({}, {});
  overlay.put("a", "1");
  const auto erase = [&](std::string_view key, std::string_view /*value*/) {
    overlay.erase(key);
    return true;
  };
  EXPECT_THROW(overlay.scan({"a", "b"}, Order::kAscending, erase), std::logic_error);
  overlay.put("a", "2");
  EXPECT_EQ(overlay.get("a"), "2");
}

}  // namespace
}  // namespace odeon::test
