#include "actors/judge/submissions/lane.h"

namespace odeon::judge {

// Never the current lap, or users who submit again as soon as they are served would keep it from
// ending.
uint64_t Lane::lap_for(const std::string& user, uint64_t current) const {
  const auto laps = laps_by_user_.find(user);
  return 1 + (laps == laps_by_user_.end() ? current : std::max(current, *laps->second.rbegin()));
}

void Lane::add(const Job& job) {
  by_language_[job.language()].insert(&job);
  laps_by_user_[job.user_id()].insert(job.lap());
}

void Lane::remove(const Job& job) {
  by_language_.at(job.language()).erase(&job);
  std::multiset<uint64_t>& laps = laps_by_user_.at(job.user_id());
  laps.erase(laps.find(job.lap()));
  if (laps.empty()) laps_by_user_.erase(job.user_id());
}

const Job* Lane::first(const google::protobuf::RepeatedPtrField<std::string>& languages) const {
  const Job* first = nullptr;
  for (const std::string& language : languages) {
    const auto jobs = by_language_.find(language);
    if (jobs == by_language_.end() || jobs->second.empty()) continue;
    if (first == nullptr || InTurn{}(*jobs->second.begin(), first)) first = *jobs->second.begin();
  }
  return first;
}

size_t Lane::waiting_of(const std::string& user) const {
  const auto laps = laps_by_user_.find(user);
  return laps == laps_by_user_.end() ? 0 : laps->second.size();
}

}  // namespace odeon::judge
