#include "actors/paste/ledger.h"

#include "actors/paste/calendar.h"

namespace odeon::paste {
namespace {

constexpr char kListings = 'p';  // By link: Listing.
constexpr char kTallies = 'h';   // By bucket and month: Tally.

// A paste's last hits may arrive after it has gone, so they are all dropped this much later.
constexpr Duration kLateHits = std::chrono::minutes{1};

std::string key_of(const Tally& tally) {
  return row(kTallies, bucket_of(tally.links(0)), tally.month());
}

std::vector<Tally> tallies_in(Turn& turn, const Rows& rows) {
  std::vector<Tally> tallies;
  turn.scan<Tally>(rows, [&](Tally tally) {
    tallies.push_back(std::move(tally));
    return true;
  });
  return tallies;
}

std::optional<int> place_of(uint64_t link, const Tally& tally) {
  const auto found = std::lower_bound(tally.links().begin(), tally.links().end(), link);
  if (found == tally.links().end() || *found != link) return std::nullopt;
  return found - tally.links().begin();
}

Tally sum(const Tally& a, const Tally& b) {
  Tally total;
  total.set_month(b.month());
  total.mutable_links()->Reserve(a.links_size() + b.links_size());
  total.mutable_hits()->Reserve(a.links_size() + b.links_size());
  const auto link_at = [](const Tally& tally, int at) {
    return at < tally.links_size() ? tally.links(at) : UINT64_MAX;
  };
  for (int in_a = 0, in_b = 0; in_a < a.links_size() || in_b < b.links_size();) {
    const uint64_t link = std::min(link_at(a, in_a), link_at(b, in_b));
    uint64_t hits = 0;
    if (link_at(a, in_a) == link) hits += a.hits(in_a++);
    if (link_at(b, in_b) == link) hits += b.hits(in_b++);
    total.add_links(link);
    total.add_hits(hits);
  }
  return total;
}

}  // namespace

void Ledger::on(Turn& turn, const Listing& listing) {
  turn.put(row(kListings, listing.link()), listing);
  state_.set_pastes(state_.pastes() + 1);
  state_.set_bytes(state_.bytes() + listing.bytes());
}

void Ledger::on(Turn& turn, const Delist& request) {
  const std::string key = row(kListings, request.link());
  state_.set_pastes(state_.pastes() - 1);
  state_.set_bytes(state_.bytes() - turn.get<Listing>(key).value().bytes());
  turn.erase(key);
  DropHits drop;
  drop.set_link(request.link());
  turn.set_timer(key, turn.now() + kLateHits, drop);
}

Result<Usage> Ledger::on(Turn& /*turn*/, const GetUsage& /*request*/) { return state_; }

void Ledger::on(Turn& turn, const AddHits& request) {
  // All are read before any is written, which spares the runtime an index of the writes.
  std::vector<Tally> totals;
  for (const Tally& more : request.tallies()) {
    totals.push_back(sum(turn.get<Tally>(key_of(more)).value_or(Tally{}), more));
  }
  for (const Tally& total : totals) turn.put(key_of(total), total);
}

void Ledger::on(Turn& turn, const DropHits& request) {
  for (Tally& tally : tallies_in(turn, Rows::in(kTallies, bucket_of(request.link())))) {
    const auto place = place_of(request.link(), tally);
    if (!place) continue;
    const std::string key = key_of(tally);
    tally.mutable_links()->erase(tally.links().begin() + *place);
    tally.mutable_hits()->erase(tally.hits().begin() + *place);
    tally.links().empty() ? turn.erase(key) : turn.put(key, tally);
  }
}

Result<Stats> Ledger::on(Turn& turn, const GetHits& request) {
  Stats stats;
  for (const Tally& tally : tallies_in(turn, Rows::in(kTallies, bucket_of(request.link())))) {
    const auto place = place_of(request.link(), tally);
    if (!place) continue;
    Stats::Month& month = *stats.add_months();
    month.set_month(month_text(tally.month()));
    month.set_hits(tally.hits(*place));
  }
  return stats;
}

Result<SurveyPart> Ledger::on(Turn& turn, const Survey& request) {
  SurveyPart part;
  size_t seen = 0;
  std::optional<uint64_t> bucket;
  std::vector<Tally> tallies;
  const Rows rest = Rows::in(kListings).from(row(kListings, request.first_link()));
  turn.scan<Listing>(rest, [&](const Listing& listing) {
    if (++seen > kSurveyStep) {
      part.set_next_link(listing.link());
      return false;
    }
    if (request.has_month() && month_of(from_millis(listing.created_at())) > request.month()) {
      return true;
    }
    if (bucket != bucket_of(listing.link())) {
      bucket = bucket_of(listing.link());
      tallies = tallies_in(turn, request.has_month() ? Rows::in(kTallies, *bucket, request.month())
                                                     : Rows::in(kTallies, *bucket));
    }
    SurveyPart::Row& found = *part.add_rows();
    found.set_link(listing.link());
    found.set_bytes(listing.bytes());
    found.set_created_at(listing.created_at());
    for (const Tally& tally : tallies) {
      const auto place = place_of(listing.link(), tally);
      if (place) found.set_hits(found.hits() + tally.hits(*place));
    }
    return true;
  });
  return part;
}

}  // namespace odeon::paste
