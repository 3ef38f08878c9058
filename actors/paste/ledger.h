// What is known of all pastes together: which there are, how much they hold, and their hits. There
// is one ledger. No read of a paste waits for it.
//
// Hits are kept in tallies, each for one month and a bucket of neighbouring links. So a second's
// hits cost at most a row for each bucket, however many pastes were read.
#pragma once

#include "actors/paste/paste.pb.h"
#include "runtime/entity.h"

namespace odeon::paste {

// There are 3,280 buckets, so a month in which a million pastes are read has tallies of 3 KB.
constexpr uint64_t bucket_of(uint64_t link) { return link >> 30; }

class Ledger : public Entity<Usage> {
 public:
  static constexpr std::string_view kKind = "paste-ledger";
  static constexpr std::string_view kId = "all";
  // The pastes that one turn of a survey looks at.
  static constexpr size_t kSurveyStep = 4096;
  using Commands = CommandList<Listing, Delist, DropHits, AddHits, GetHits, GetUsage, Survey>;

  void on(Turn& turn, const Listing& listing);
  void on(Turn& turn, const Delist& request);
  Result<Usage> on(Turn& turn, const GetUsage& request);

  void on(Turn& turn, const AddHits& request);
  void on(Turn& turn, const DropHits& request);
  Result<Stats> on(Turn& turn, const GetHits& request);

  // The next pastes by link, with all their hits. With a month, only that month's hits, and no
  // paste that was made after it.
  Result<SurveyPart> on(Turn& turn, const Survey& request);
};

}  // namespace odeon::paste
