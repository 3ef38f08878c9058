#include "storage/memtable.h"

#include <rocksdb/version.h>

#include "storage/memtable_index.h"

// RocksDB's interface for memtables takes two classes whose headers it does not install. These are
// all that is needed of them.
static_assert(ROCKSDB_MAJOR == 7, "check these against memory/arena.h and db/lookup_key.h");

// Arena::AllocateAligned.
char* allocate_in(rocksdb::Arena* arena, size_t bytes, size_t huge_page_bytes,
                  rocksdb::Logger* log) asm("_ZN7rocksdb5Arena15AllocateAlignedEmmPNS_6LoggerE");

namespace odeon::storage {
namespace {

using Key = MemtableIndex::Key;

// A LookupKey's first member points to its key, laid out as an entry.
Key key_of(const rocksdb::LookupKey& lookup) {
  return Key::of_entry(*reinterpret_cast<const char* const*>(&lookup));
}

class MemtableIterator : public rocksdb::MemTableRep::Iterator {
 public:
  explicit MemtableIterator(MemtableIndex& index) : cursor_{index} {}

  bool Valid() const override { return cursor_.entry() != nullptr; }
  const char* key() const override { return cursor_.entry(); }
  void Next() override { cursor_.next(); }
  void Prev() override { cursor_.previous(); }
  void SeekToFirst() override { cursor_.seek_first(); }
  void SeekToLast() override { cursor_.seek_last(); }

  void Seek(const rocksdb::Slice& tagged, const char* /*as_entry*/) override {
    cursor_.seek(Key::of_tagged(tagged.ToStringView()));
  }

  void SeekForPrev(const rocksdb::Slice& tagged, const char* as_entry) override {
    Seek(tagged, as_entry);
    if (!Valid()) SeekToLast();
    const Key target = Key::of_tagged(tagged.ToStringView());
    while (Valid() && target < Key::of_entry(key())) Prev();
  }

 private:
  MemtableIndex::Cursor cursor_;
};

class Memtable : public rocksdb::MemTableRep {
 public:
  using MemTableRep::MemTableRep;

  rocksdb::KeyHandle Allocate(size_t size, char** entry) override {
    MemTableRep::Allocate(MemtableIndex::kLinkBytes + size, entry);
    return *entry += MemtableIndex::kLinkBytes;
  }

  void Insert(rocksdb::KeyHandle entry) override { index_.add(static_cast<char*>(entry)); }

  bool Contains(const char* entry) const override {
    const Key key = Key::of_entry(entry);
    const char* found = index_.find(key);
    return found != nullptr && Key::of_entry(found).tag == key.tag;
  }

  // `take` returns whether it wants the version before too.
  void Get(const rocksdb::LookupKey& lookup, void* context,
           bool (*take)(void* context, const char* entry)) override {
    Key key = key_of(lookup);
    for (const char* entry = index_.find(key); entry != nullptr && take(context, entry);
         entry = index_.find(key)) {
      key.tag = Key::of_entry(entry).tag - 1;
    }
  }

  size_t ApproximateMemoryUsage() override { return index_.size() * MemtableIndex::kBytesPerEntry; }

  Iterator* GetIterator(rocksdb::Arena* arena) override {
    if (arena == nullptr) return new MemtableIterator{index_};
    return new (allocate_in(arena, sizeof(MemtableIterator), 0, nullptr)) MemtableIterator{index_};
  }

  bool IsMergeOperatorSupported() const override { return false; }

 private:
  mutable MemtableIndex index_;
};

class MemtableFactory : public rocksdb::MemTableRepFactory {
 public:
  const char* Name() const override { return "odeon.Memtable"; }

  using MemTableRepFactory::CreateMemTableRep;
  rocksdb::MemTableRep* CreateMemTableRep(const rocksdb::MemTableRep::KeyComparator& /*order*/,
                                          rocksdb::Allocator* allocator,
                                          const rocksdb::SliceTransform* /*prefixes*/,
                                          rocksdb::Logger* /*log*/) override {
    return new Memtable{allocator};
  }
};

}  // namespace

std::shared_ptr<rocksdb::MemTableRepFactory> make_memtable_factory() {
  return std::make_shared<MemtableFactory>();
}

}  // namespace odeon::storage
