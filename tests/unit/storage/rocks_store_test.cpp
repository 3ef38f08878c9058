#include "storage/rocks_store.h"

#include <algorithm>
#include <fstream>
#include <thread>

#include "storage/files.h"
#include "tests/support/memory_store.h"
#include "tests/support/seeds.h"
#include "tests/support/temporary_folder.h"

namespace odeon::storage {
namespace {

namespace fs = std::filesystem;
using test::Random;

// In either column family, and in neighbouring shards.
std::string any_space(Random& random) {
  return key_in({static_cast<uint8_t>(random.below(2))},
                random.one_in(2) ? Space::kEntity : Space::kLog);
}

std::string any_key(Random& random, const std::string& space) {
  return space + random.text(2, {"\0a\xff", 3});
}

Writes any_writes(Random& random) {
  Writes writes;
  for (size_t count = random.below(8); count > 0; --count) {
    const std::string space = any_space(random);
    const std::string key = any_key(random, space);
    if (!random.one_in(3)) {
      writes.put(key, random.text(random.one_in(4) ? 2000 : 200, {"\0xyz", 4}));
    } else if (const std::string end = any_key(random, space); key < end && random.one_in(2)) {
      writes.erase(Range{key, end});
    } else {
      writes.erase(key);
    }
  }
  return writes;
}

auto scanned(const Reader& reader, const Range& range, Order order, size_t most) {
  std::vector<std::pair<std::string, std::string>> rows;
  reader.scan(range, order, [&](std::string_view key, std::string_view value) {
    rows.emplace_back(key, value);
    return rows.size() < most;
  });
  return rows;
}

void expect_same(const Reader& rocks, const Reader& model, Random& random) {
  for (int read = 0; read < 10; ++read) {
    const std::string space = any_space(random);
    const Range range{any_key(random, space), any_key(random, space)};
    const Order order = random.one_in(2) ? Order::kAscending : Order::kDescending;
    const size_t most = 1 + random.below(8);
    EXPECT_EQ(rocks.get(range.begin), model.get(range.begin));
    EXPECT_EQ(scanned(rocks, range, order, most), scanned(model, range, order, most));
  }
}

TEST(RocksStore, AgreesWithAMapThroughSnapshotsAndReopening) {
  test::for_seeds(3, [](Random& random) {
    const test::TemporaryFolder folder;
    test::MemoryStore model;
    for (int opening = 0; opening < 3; ++opening) {
      const auto rocks = open_rocks_store(folder.path());
      const auto rocks_then = rocks->snapshot();
      const auto model_then = model.snapshot();
      for (int step = 0; step < 30; ++step) {
        const std::vector group{any_writes(random), any_writes(random)};
        rocks->write(group);
        model.write(group);
        expect_same(*rocks, model, random);
        expect_same(*rocks_then, *model_then, random);
      }
    }
  });
}

bool any_file_holds(const fs::path& folder, std::string_view text) {
  return std::ranges::any_of(fs::directory_iterator{folder}, [&](const auto& file) {
    return read_file(file).value_or("").find(text) != std::string::npos;
  });
}

TEST(RocksStore, ScrubsWhatIsErasedFromItsFilesAndKeepsTheRest) {
  const test::TemporaryFolder folder;
  const auto write = [&](Store& store, const char* key, const std::string& value) {
    Writes writes;
    const std::string whole_key = key_in({}, Space::kEntity) + key;
    value.empty() ? writes.erase(whole_key) : writes.put(whole_key, value);
    store.write({&writes, 1});
  };
  const std::string padding(1000, '.');
  auto store = open_rocks_store(folder.path());
  write(*store, "kept", "stays" + padding);
  write(*store, "long", "secret" + padding);
  store.reset();
  store = open_rocks_store(folder.path(), {.scrub_period = Duration{10}});
  ASSERT_TRUE(any_file_holds(folder.path(), "secret"));
  write(*store, "short", "secret");
  write(*store, "short", "");
  write(*store, "long", "");

  const Instant deadline = instant_now() + std::chrono::seconds{30};
  const auto is_scrubbed = [&] { return !any_file_holds(folder.path(), "secret"); };
  while (!is_scrubbed() && instant_now() < deadline) std::this_thread::sleep_for(Duration{5});
  EXPECT_EQ(store->get(key_in({}, Space::kEntity) + "kept"), "stays" + padding);
  store.reset();
  EXPECT_TRUE(is_scrubbed());
}

// A store that was closed with ten writes in its write-ahead log, of two keys each.
class DamagedStore : public testing::Test {
 protected:
  DamagedStore() {
    const auto store = open();
    for (char number = '0'; number <= '9'; ++number) {
      Writes writes;
      writes.put(state_ + number, std::string(100, number));
      writes.put(key_in({}, Space::kLog) + number, std::string(100, number));
      store->write({&writes, 1});
    }
  }

  std::unique_ptr<Store> open() const { return open_rocks_store(folder_.path()); }

  fs::path oldest(const std::string& extension) const {
    std::set<fs::path> files;
    for (const auto& file : fs::directory_iterator{folder_.path()}) {
      if (file.path().extension() == extension) files.insert(file);
    }
    ensure(!files.empty(), "the store has no such file");
    return *files.begin();
  }

  static void flip_byte(const fs::path& path, std::streamoff at) {
    std::fstream file{path, std::ios::in | std::ios::out | std::ios::binary};
    const int byte = file.seekg(at).get();
    file.seekp(at).put(static_cast<char>(~byte));
  }

  test::TemporaryFolder folder_;
  std::string state_ = key_in({}, Space::kEntity);
};

TEST_F(DamagedStore, ATornLastWriteIsDroppedWhole) {
  resize_file(oldest(".log"), file_size(oldest(".log")) - 10);
  const auto store = open();
  EXPECT_EQ(scanned(*store, prefixed(state_), Order::kAscending, SIZE_MAX).size(), 9);
  EXPECT_FALSE(store->get(state_ + '9'));
}

TEST_F(DamagedStore, ACorruptValueInTheMiddleOfTheLogIsReportedEveryTime) {
  flip_byte(oldest(".log"), file_size(oldest(".log")) / 2 + 50);
  EXPECT_THROW(open(), Corruption);
  EXPECT_THROW(open(), Corruption);
}

TEST_F(DamagedStore, ACorruptTableIsReportedAndNotTakenForMissingKeys) {
  open();  // Moves the log into tables.
  flip_byte(oldest(".sst"), 20);
  const auto store = open();
  EXPECT_THROW(store->get(state_ + '0'), Corruption);
  EXPECT_THROW(scanned(*store, prefixed(state_), Order::kAscending, SIZE_MAX), Corruption);
}

}  // namespace
}  // namespace odeon::storage
