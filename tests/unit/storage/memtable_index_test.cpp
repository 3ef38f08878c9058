#include "storage/memtable_index.h"

#include <boost/endian/conversion.hpp>
#include <deque>
#include <map>
#include <thread>

#include "tests/support/seeds.h"

namespace odeon::storage {
namespace {

using Key = MemtableIndex::Key;
using test::Random;

// Owns entries, as RocksDB's arena does.
class Entries {
 public:
  char* make(const std::string& name, uint64_t tag) {
    std::string& bytes = all_.emplace_back(MemtableIndex::kLinkBytes, '\0');
    const size_t size = name.size() + sizeof tag;
    if (size >= 0x80) bytes += static_cast<char>(size | 0x80);
    bytes += static_cast<char>(size >= 0x80 ? size >> 7 : size);
    bytes += name;
    boost::endian::native_to_little_inplace(tag);
    bytes.append(reinterpret_cast<const char*>(&tag), sizeof tag);
    return bytes.data() + MemtableIndex::kLinkBytes;
  }

 private:
  std::deque<std::string> all_;
};

// On both sides of every border between parts. Some are too short to have a space, and some long.
std::string any_name(Random& random) {
  const std::string start = random.text(2, {"\0\1\x3f\x40\xff"
                                            "Ldefklm",
                                            12});
  return start + random.text(random.one_in(20) ? 300 : 2, "ab");
}

TEST(MemtableIndex, AgreesWithASortedMapWhileItGrows) {
  test::for_seeds(5, [](Random& random) {
    const auto index = std::make_unique<MemtableIndex>();
    Entries entries;
    std::map<Key, const char*> model;
    const auto entry_at = [&](auto place) {
      return place == model.end() ? nullptr : place->second;
    };
    for (uint64_t tag = 1; tag < 2000; ++tag) {
      char* entry = entries.make(any_name(random), tag);
      index->add(entry);
      model.emplace(Key::of_entry(entry), entry);
      if (!random.one_in(8)) continue;

      const std::string name = any_name(random);
      const Key key{name, random.below(tag + 10)};
      auto place = model.lower_bound(key);
      const bool is_there = place != model.end() && place->first.name == name;
      ASSERT_EQ(index->find(key), is_there ? place->second : nullptr);

      MemtableIndex::Cursor cursor{*index};
      cursor.seek(key);
      if (random.one_in(10)) {
        cursor.seek_last();
        place = std::prev(model.end());
      }
      const bool goes_back = random.one_in(2);
      for (int step = 0; step < 50 && cursor.entry() != nullptr; ++step) {
        ASSERT_EQ(cursor.entry(), entry_at(place));
        goes_back ? cursor.previous() : cursor.next();
        const bool falls_off = goes_back && place == model.begin();
        place = falls_off ? model.end() : std::next(place, goes_back ? -1 : 1);
      }
      ASSERT_EQ(cursor.entry(), entry_at(place));
    }
  });
}

TEST(MemtableIndex, ShowsReadersAllThatWasAddedBeforeTheyBegan) {
  constexpr uint64_t kCount = 20'000;  // Enough for the writer to sort too.
  const auto name_of = [](uint64_t number) {
    return "\1e" + std::to_string(number * 7919 % kCount);
  };
  const auto index = std::make_unique<MemtableIndex>();
  Entries entries;
  std::atomic<uint64_t> added = 0;
  const std::jthread writer{[&] {
    for (; added < kCount; ++added) index->add(entries.make(name_of(added), added + 1));
  }};

  for (uint64_t known = 0; known < kCount;) {
    known = added;
    if (known == 0) continue;
    ASSERT_NE(index->find({name_of(known - 1), known}), nullptr);
    uint64_t seen = 0;
    Key last;
    MemtableIndex::Cursor cursor{*index};
    for (cursor.seek_first(); cursor.entry() != nullptr; cursor.next()) {
      const Key key = Key::of_entry(cursor.entry());
      ASSERT_TRUE(std::exchange(last, key) < key);
      seen += key.tag <= known ? 1 : 0;
    }
    ASSERT_EQ(seen, known);
  }
}

}  // namespace
}  // namespace odeon::storage
