// A disk for RocksDB that knows how much of each file has been synced, and can lose the rest.
#pragma once

#include <functional>
#include <memory>

namespace rocksdb {
class Env;
}

namespace odeon::test {

class FaultyDisk {
 public:
  enum class Fault {
    kPowerCut,  // That write or fsync fails, and so does all that follows.
    kOneWrite,
    kOneFsync,
  };

  FaultyDisk();
  ~FaultyDisk();

  rocksdb::Env* env() const { return env_.get(); }

  // The fault comes once this many more writes and fsyncs have succeeded.
  void fail_after(size_t operations, Fault fault);
  // Makes it a disk that says that the write-ahead log is synced when it is not.
  void ignore_fsync();
  // With the store closed: of each file's `n` unsynced bytes, keeps the first `surviving(n)`.
  void lose_unsynced(const std::function<size_t(size_t)>& surviving);

 private:
  class Files;
  class File;

  std::shared_ptr<Files> files_;
  std::unique_ptr<rocksdb::Env> env_;
};

}  // namespace odeon::test
