#include "actors/paste/hit_counter.h"

#include <utility>

#include "actors/paste/calendar.h"
#include "actors/paste/ledger.h"
#include "actors/service/secrets.h"
#include "config/log.h"

namespace odeon::paste {
namespace {

constexpr int kLinkBits = 42;
constexpr size_t kRetryKeyBytes = 16;

}  // namespace

void HitCounter::count(uint64_t link, Time time) {
  const uint64_t hit = uint64_t{month_of(time)} << kLinkBits | link;
  const std::lock_guard lock{mutex_};
  if (unsent_.size() < kMaxUnsent) unsent_.push_back(hit);
}

void HitCounter::send(const Ask& ask) {
  send_unconfirmed(ask);
  if (!unconfirmed_.empty()) return;
  unconfirmed_ = take_calls();
  send_unconfirmed(ask);
}

std::vector<Call> HitCounter::take_calls() {
  std::unique_lock lock{mutex_};
  std::vector<uint64_t> hits = std::exchange(unsent_, {});
  lock.unlock();
  if (hits.size() == kMaxUnsent) log::warn("the paste ledger is behind, and hits went uncounted");
  std::sort(hits.begin(), hits.end());

  std::vector<Call> calls;
  for (auto next = hits.begin(); next != hits.end();) {
    AddHits batch;
    while (next != hits.end() && batch.tallies_size() < kTalliesPerCall) {
      Tally& tally = *batch.add_tallies();
      tally.set_month(*next >> kLinkBits);
      // The month is above the link, so a new month is a new bucket too.
      for (const uint64_t bucket = bucket_of(*next);
           next != hits.end() && bucket_of(*next) == bucket;) {
        const auto end = std::find_if(next, hits.end(), [&](uint64_t hit) { return hit != *next; });
        tally.add_links(*next % (uint64_t{1} << kLinkBits));
        tally.add_hits(end - next);
        next = end;
      }
    }
    calls.push_back(Call::to({Ledger::kKind, Ledger::kId}, batch, Mode::kWriteOrPend));
    calls.back().retry_key = random_bytes(kRetryKeyBytes);
  }
  return calls;
}

// One at a time, so that readers get the thread between them.
void HitCounter::send_unconfirmed(const Ask& ask) {
  while (!unconfirmed_.empty() && ask(unconfirmed_.back()).body) unconfirmed_.pop_back();
}

}  // namespace odeon::paste
