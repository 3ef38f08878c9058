// The query of a route that lists submissions: `problem`, `cursor` and `pageSize`.
#pragma once

#include "actors/judge/submissions/submission.pb.h"
#include "actors/service/api.h"

namespace odeon::judge {

Route& describe_submission_page(Route& route);
Result<ListSubmissions> read_submission_page(const Request& request);

}  // namespace odeon::judge
