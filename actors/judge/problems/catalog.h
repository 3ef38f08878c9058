// The list of all problems, by id. It is small enough to be searched in memory.
#pragma once

#include "actors/judge/problems/problem.pb.h"
#include "runtime/entity.h"

namespace odeon::judge {

class Catalog : public Entity<Nothing> {
 public:
  static constexpr std::string_view kKind = "catalog";
  static constexpr std::string_view kId = "problems";
  using Commands = CommandList<Listing, ListProblems, ListTags>;

  void activate(Turn& turn) override;
  size_t derived_bytes() const override;

  // An older revision than it has changes nothing.
  void on(Turn& turn, const Listing& listing);
  Result<ProblemPage> on(Turn& turn, const ListProblems& request);
  Result<TagPage> on(Turn& turn, const ListTags& request);

 private:
  struct Entry {
    Listing listing;
    std::string searched;  // Its id, title and tags, with the case folded.
  };

  void remember(Listing listing);
  void count_tags(const ProblemSummary& summary, int change);

  std::map<std::string, Entry> entries_;
  std::map<std::string, int> tag_counts_;  // Of the problems that are not hidden.
};

}  // namespace odeon::judge
