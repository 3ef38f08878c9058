#include "actors/judge/submissions/author.h"

#include <fmt/core.h>

namespace odeon::judge {
namespace {

// By problem, time and id: Check. Each is also listed under the problem "", which is all of them.
constexpr char kChecks = 'c';

// No id has a slash, so that one problem's rows are never among another's.
std::string scope_of(std::string_view problem) { return std::string{problem} + '/'; }

}  // namespace

std::string submission_cursor(int64_t submitted_at, std::string_view id) {
  return fmt::format("{}-{}", submitted_at, id);
}

void Author::on(Turn& turn, const Check& check) {
  for (const std::string& scope : {scope_of(""), scope_of(check.problem_id())}) {
    turn.put(row(kChecks, scope, check.submitted_at(), check.id()), check);
  }
}

Result<CheckPage> Author::on(Turn& turn, const ListSubmissions& request) {
  const std::string scope = scope_of(request.problem_id());
  Rows rows = Rows::in(kChecks, scope).descending();
  if (request.has_before_at()) {
    rows = std::move(rows).before(row(kChecks, scope, request.before_at(), request.before_id()));
  }
  CheckPage page;
  turn.scan<Check>(rows, [&](Check check) {
    if (static_cast<uint32_t>(page.items_size()) == request.page_size()) {
      const Check& last = *page.items().rbegin();
      page.set_next_cursor(submission_cursor(last.submitted_at(), last.id()));
      return false;
    }
    *page.add_items() = std::move(check);
    return true;
  });
  return page;
}

}  // namespace odeon::judge
