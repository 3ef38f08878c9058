#include "actors/judge/problems/catalog.h"

#include "actors/judge/problems/text.h"
#include "config/text.h"

namespace odeon::judge {
namespace {

constexpr char kListings = 'l';  // By id.
constexpr size_t kBytesPerEntry = 512;

}  // namespace

void Catalog::activate(Turn& turn) {
  turn.scan<Listing>(Rows::in(kListings), [&](Listing listing) {
    remember(std::move(listing));
    return true;
  });
}

size_t Catalog::derived_bytes() const { return entries_.size() * kBytesPerEntry; }

void Catalog::remember(Listing listing) {
  const std::string id = listing.summary().id();
  std::string searched = id + " " + listing.summary().title();
  for (const std::string& tag : listing.summary().tags()) searched += " " + tag;
  Entry& entry = entries_[id];
  count_tags(entry.listing.summary(), -1);
  count_tags(listing.summary(), 1);
  entry = {std::move(listing), fold_case(searched)};
}

void Catalog::count_tags(const ProblemSummary& summary, int change) {
  if (summary.hidden()) return;
  for (const std::string& tag : summary.tags()) {
    if ((tag_counts_[tag] += change) == 0) tag_counts_.erase(tag);
  }
}

void Catalog::on(Turn& turn, const Listing& listing) {
  const auto known = entries_.find(listing.summary().id());
  if (known != entries_.end() && known->second.listing.revision() >= listing.revision()) return;
  turn.put(row(kListings, listing.summary().id()), listing);
  remember(listing);
}

Result<ProblemPage> Catalog::on(Turn& /*turn*/, const ListProblems& request) {
  const std::vector<std::string> words = split(fold_case(request.query()), ' ');
  const auto matches = [&](const Entry& entry) {
    const ProblemSummary& summary = entry.listing.summary();
    return (request.with_hidden() || !summary.hidden()) &&
           (request.level() == LEVEL_UNSET || request.level() == summary.level()) &&
           (request.tag().empty() || std::ranges::count(summary.tags(), request.tag()) > 0) &&
           std::ranges::all_of(words, [&](const std::string& word) {
             return entry.searched.find(word) != std::string::npos;
           });
  };
  ProblemPage page;
  for (const auto& [id, entry] : entries_) {
    if (!matches(entry)) continue;
    if (page.total() >= request.skip() && page.total() - request.skip() < request.limit()) {
      *page.add_items() = entry.listing.summary();
    }
    page.set_total(page.total() + 1);
  }
  return page;
}

Result<TagPage> Catalog::on(Turn& /*turn*/, const ListTags& /*request*/) {
  TagPage page;
  for (const auto& [tag, count] : tag_counts_) {
    TagCount& item = *page.add_items();
    item.set_tag(tag);
    item.set_problems(count);
  }
  return page;
}

}  // namespace odeon::judge
