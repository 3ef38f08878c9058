#include "storage/scrubber.h"

#include "config/log.h"
#include "config/periodic.h"
#include "storage/files.h"

namespace odeon::storage {
namespace {

namespace fs = std::filesystem;

constexpr Duration kLookPeriod = std::chrono::minutes{10};

}  // namespace

Scrubber::Scrubber(rocksdb::DB& db, std::vector<rocksdb::ColumnFamilyHandle*> families,
                   Duration period)
    : db_{db}, families_{std::move(families)}, period_{period}, stamp_{db.GetName() + "/SCRUBBED"} {
  thread_ = every(std::min(period, kLookPeriod), "odeon-scrubber", [this](const auto& stop) {
    try {
      scrub_if_due(stop);
    } catch (const std::runtime_error& error) {
      log::warn("deleted data stays on the disk for now: {}", error.what());
    }
  });
}

void Scrubber::scrub_if_due(const std::stop_token& stop) {
  if (!exists(stamp_)) return write_file(stamp_, {}, Opening::kNew);
  if (fs::file_time_type::clock::now() - last_write_time(stamp_) < period_) return;
  if (!has_room()) throw std::runtime_error{"there is no room to rewrite the database"};

  std::atomic<bool> is_cancelled = false;
  const std::stop_callback cancel{stop, [&] { is_cancelled = true; }};
  rocksdb::CompactRangeOptions options;
  options.canceled = &is_cancelled;
  options.exclusive_manual_compaction = false;
  options.bottommost_level_compaction = rocksdb::BottommostLevelCompaction::kForceOptimized;
  options.blob_garbage_collection_age_cutoff = 1;
  // A log file goes only when no family has anything in it.
  rocksdb::Status status = db_.Flush({}, families_);
  for (auto* family : families_) {
    if (status.ok()) status = db_.CompactRange(options, family, nullptr, nullptr);
  }
  if (is_cancelled) return;
  if (!status.ok()) throw std::runtime_error{status.ToString()};
  last_write_time(stamp_, fs::file_time_type::clock::now());
}

// The old blob files go only at the end, and a full disk would stop all writes.
bool Scrubber::has_room() const {
  uint64_t bytes = 0;
  db_.GetAggregatedIntProperty(rocksdb::DB::Properties::kTotalBlobFileSize, &bytes);
  return space(stamp_).available > 2 * bytes + 256 * kMiB;
}

}  // namespace odeon::storage
