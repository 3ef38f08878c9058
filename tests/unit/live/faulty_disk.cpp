#include "tests/unit/live/faulty_disk.h"

#include <rocksdb/file_system.h>

#include <filesystem>
#include <list>
#include <mutex>
#include <optional>

namespace odeon::test {

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

class FaultyDisk::Files : public rocksdb::FileSystemWrapper {
 public:
  struct Extent {
    std::filesystem::path path;
    size_t written = 0;
    size_t synced = 0;
  };

  Files() : FileSystemWrapper{rocksdb::FileSystem::Default()} {}

  const char* Name() const override { return "odeon.FaultyDisk"; }

  IOStatus NewWritableFile(const std::string& name, const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSWritableFile>* file,
                           IODebugContext* debug) override;

  // Counts an operation. `single` is the fault that would fail it alone.
  bool fails(Fault single) {
    if (!fault) return false;
    if (operations_left > 0) {
      --operations_left;
      return false;
    }
    if (fault != single) return fault == Fault::kPowerCut;
    fault.reset();
    return true;
  }

  std::mutex mutex;
  std::list<Extent> extents;
  std::optional<Fault> fault;
  size_t operations_left = 0;
  bool ignores_fsync = false;
};

class FaultyDisk::File : public rocksdb::FSWritableFileOwnerWrapper {
 public:
  File(std::unique_ptr<FSWritableFile> file, Files& files, Files::Extent& extent)
      : FSWritableFileOwnerWrapper{std::move(file)}, files_{files}, extent_{extent} {}

  IOStatus Append(const rocksdb::Slice& data, const IOOptions& options,
                  IODebugContext* debug) override {
    const std::lock_guard lock{files_.mutex};
    if (files_.fails(Fault::kOneWrite)) return IOStatus::IOError("the test failed a write");
    extent_.written += data.size();
    return FSWritableFileOwnerWrapper::Append(data, options, debug);
  }

  IOStatus Append(const rocksdb::Slice& data, const IOOptions& options,
                  const rocksdb::DataVerificationInfo& /*info*/, IODebugContext* debug) override {
    return Append(data, options, debug);
  }

  IOStatus Sync(const IOOptions& options, IODebugContext* debug) override {
    const std::lock_guard lock{files_.mutex};
    // Even one that fails takes its time, in which an answer that did not wait would get out.
    IOStatus status = FSWritableFileOwnerWrapper::Sync(options, debug);
    if (files_.fails(Fault::kOneFsync)) return IOStatus::IOError("the test failed an fsync");
    const bool ignored = files_.ignores_fsync && extent_.path.extension() == ".log";
    if (!ignored) extent_.synced = extent_.written;
    return status;
  }

  IOStatus Fsync(const IOOptions& options, IODebugContext* debug) override {
    return Sync(options, debug);
  }

 private:
  Files& files_;
  Files::Extent& extent_;
};

IOStatus FaultyDisk::Files::NewWritableFile(const std::string& name,
                                            const rocksdb::FileOptions& options,
                                            std::unique_ptr<rocksdb::FSWritableFile>* file,
                                            IODebugContext* debug) {
  const std::lock_guard lock{mutex};
  IOStatus status = target()->NewWritableFile(name, options, file, debug);
  if (!status.ok()) return status;
  *file = std::make_unique<File>(std::move(*file), *this, extents.emplace_back(Extent{name}));
  return status;
}

FaultyDisk::FaultyDisk() : files_{std::make_shared<Files>()}, env_{NewCompositeEnv(files_)} {}

FaultyDisk::~FaultyDisk() = default;

void FaultyDisk::fail_after(size_t operations, Fault fault) {
  const std::lock_guard lock{files_->mutex};
  files_->operations_left = operations;
  files_->fault = fault;
}

void FaultyDisk::ignore_fsync() {
  const std::lock_guard lock{files_->mutex};
  files_->ignores_fsync = true;
}

void FaultyDisk::lose_unsynced(const std::function<size_t(size_t)>& surviving) {
  for (const auto& [path, written, synced] : files_->extents) {
    if (synced < written && exists(path)) resize_file(path, synced + surviving(written - synced));
  }
  files_->extents.clear();
  files_->fault.reset();
}

}  // namespace odeon::test
