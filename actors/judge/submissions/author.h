// One user's submissions, newest first. Each tells it when it is queued, and when it is judged.
#pragma once

#include "actors/judge/submissions/submission.pb.h"
#include "runtime/entity.h"

namespace odeon::judge {

// Of the page that follows this submission.
std::string submission_cursor(int64_t submitted_at, std::string_view id);

class Author : public Entity<Nothing> {
 public:
  static constexpr std::string_view kKind = "author";
  using Commands = CommandList<Check, ListSubmissions>;

  void on(Turn& turn, const Check& check);
  Result<CheckPage> on(Turn& turn, const ListSubmissions& request);
};

}  // namespace odeon::judge
