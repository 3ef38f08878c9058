#include "actors/judge/submissions/paging.h"

namespace odeon::judge {
namespace {

constexpr uint64_t kDefaultPageSize = 20;
constexpr uint64_t kMaxPageSize = 1000;

}  // namespace

Result<ListSubmissions> read_submission_page(const Request& request) {
  ListSubmissions list;
  const auto page_size = request.query_number("pageSize", 1, kMaxPageSize);
  if (!page_size) return Refused{page_size.error()};
  list.set_page_size(page_size->value_or(kDefaultPageSize));
  if (const auto problem = request.query("problem")) {
    if (auto valid = check_id("problem", *problem); !valid) return Refused{valid.error()};
    list.set_problem_id(std::string{*problem});
  }
  if (const auto cursor = request.query("cursor")) {
    const size_t dash = cursor->find('-');
    const auto time = parse_count(cursor->substr(0, dash));
    if (!time || dash == std::string_view::npos || !check_id("cursor", *cursor)) {
      return invalid("cursor must be the nextCursor of an earlier page");
    }
    list.set_before_at(static_cast<int64_t>(*time));
    list.set_before_id(std::string{cursor->substr(dash + 1)});
  }
  return list;
}

Route& describe_submission_page(Route& route) {
  return route.query("problem", Shape::text(), "Only those to this problem")
      .query("cursor", Shape::text(), "The nextCursor of the page before")
      .query("pageSize", Shape::whole(1, kMaxPageSize), "20 by default");
}

}  // namespace odeon::judge
