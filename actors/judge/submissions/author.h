// One user's submissions, newest first. Each tells it when it is queued, and when it is judged.
#pragma once

#include "actors/judge/submissions/submission.pb.h"
#include "runtime/entity.h"

namespace odeon::judge {

class Author : public Entity<Nothing> {
 public:
  static constexpr std::string_view kKind = "author";
  using Commands = CommandList<Check, ListSubmissions>;

  void on(Turn& turn, const Check& check);
  // The cursor is "TIME-ID" of the last item.
  Result<CheckPage> on(Turn& turn, const ListSubmissions& request);
};

}  // namespace odeon::judge
